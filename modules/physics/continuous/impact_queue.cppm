// Continuous collision after the solve, for what the `Forecast` left open and for bodies that did
// not go where it expected. Their impacts are taken in order of time. Each is an impulse between
// two bodies, which then go on for the rest of the step, and may meet more.
module;
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics:impact_queue;

import jounce.geometry;
import :bodies;
import :buffers;
import :contact;
import :contact_filter;
import :contact_record;
import :contacts;
import :event_queue;
import :forecast;
import :impact_finder;
import :impulses;
import :integration;
import :islands;
import :joints;
import :paths;
import :shapes;
import :strays;
import :table;
import :tuning;
import :workers;

namespace jounce {

/// A function that is given an `ImpactQueue&` may change all that its constructor names.
class ImpactQueue {
 public:
  struct Owners {
    const Tuning& tuning;
    const Shapes& shapes;
    const Joints& joints;
    const Islands& islands;
    const ContactFilter& filter;
    const ImpactFinder& finder;
    Paths& paths;
    Strays& strays;
    Bodies& bodies;
    Contacts& contacts;
    EventQueue& events;
  };

  inline explicit ImpactQueue(const Owners& owners) : w_(owners) {}

  /// Changes paths and velocities. `strayed` is in order.
  void run(const Forecast& forecast, std::span<const Index> strayed, Workers& workers);
  /// The strays and suspects that might have met something.
  [[nodiscard]] inline std::span<const Index> searched() const { return searched_; }
  /// The bodies whose paths or velocities that changed, some of which may be asleep.
  [[nodiscard]] inline std::span<const Index> deflected() const { return deflected_; }

 private:
  // A light body between two heavy things would have impacts without end. Each costs a body 1 if it
  // is with terrain, and otherwise up to `cost_with_body`, by its share of the change. From the
  // first total on, it jams against what it hits. From the second, both stand still for the rest of
  // the step.
  static constexpr float cost_with_body = 24;
  static constexpr float cost_in_jam = 4;
  static constexpr float cost_to_jam = 256;
  static constexpr float cost_to_halt = 512;

  struct Entry {
    Impact impact;
    std::array<Index, 2> shapes;
    std::array<Index, 2> versions;  // of the bodies' paths

    [[nodiscard]] inline auto key() const { return std::tuple(impact.time, shapes[0], shapes[1]); }
    inline bool operator<(const Entry& other) const { return key() < other.key(); }
    inline bool operator>(const Entry& other) const { return other < *this; }
    inline bool operator==(const Entry& other) const { return key() == other.key(); }
  };
  struct Tally {
    Index version = 0;
    bool listed = false;       // in `deflected_`
    float cost = 0;            // of its impacts so far
    Index next_in_jam = none;  // round a ring, if it is jammed against others
  };

  void bend_paths(const Forecast& forecast, std::span<const Index> strayed);
  void fill(std::span<const ShapePair> open, std::span<const Index> strayed, Workers& workers);
  void search(Index body, float from, FunctionRef<void(const Entry&)> found) const;
  [[nodiscard]] std::optional<Entry> examine(Index one, Index other, Index slot, float from) const;
  void resolve(const Entry& entry);
  [[nodiscard]] std::optional<ContactResponse> response_to(Index slot, const Impact& impact);
  void strike(Index slot, const Impact& impact, ContactResponse response);
  void jam(Index slot, const Impact& impact);
  void halt(Index body, float time);
  void deflect(Index body, float time, const Twist& rate, float cost);
  void add_velocity(Index body, const Twist& change);
  [[nodiscard]] std::array<Mover, 2> movers_of(const ContactPair& pair) const;
  [[nodiscard]] bool keeps_path(const ContactPair& pair, Index end) const;
  void list(Index body);
  /// Adds the bodies that are jammed together with one to `members_`, and returns their places.
  std::pair<Index, Index> list_jam(Index body);
  [[nodiscard]] std::optional<Vec2> fall_after(Index body, float time) const;
  void report(Index slot, const Impact& impact, float speed, float impulse);

  Owners w_;
  std::vector<Entry> queue_;  // a heap
  WorkerLists<Entry> worker_entries_;
  std::vector<Tally> tallies_;  // by body
  std::vector<Index> deflected_;
  std::vector<Index> searched_;
  std::vector<std::uint64_t> bits_;
  std::vector<Index> changed_, members_;  // by one impact
  std::vector<ShapePair> struck_;
};

}  // namespace jounce
