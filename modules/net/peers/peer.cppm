// What the host and a guest both do: read the controls, pace the steps, and trade input.
module;
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "../wire/messages.hpp"
#include "../wire/seal.hpp"
module jounce.net:peer;

import jounce.script;
import :connection;
import :session;
import :timeline;
import :transport;

namespace jounce::net {

using Steer = FunctionRef<void(std::uint64_t)>;

/// Steps from the first up to, and not with, the end.
struct StepRange {
  std::uint64_t first = 0;
  std::uint64_t end = 0;
};

/// The reason of a message that is not to be trusted; and its text, as far as that is printable.
Ending ending_of(const wire::Farewell& farewell);
wire::Farewell farewell_for(const Ending& ending, std::uint64_t nonce = 0);

class Peer {
 public:
  Peer(World& world, Transport& transport, SessionDef def, wire::Direction outward);
  Peer(const Peer&) = delete;
  Peer& operator=(const Peer&) = delete;
  virtual ~Peer();

  int advance(float seconds, Steer steer);
  virtual void leave() = 0;

  [[nodiscard]] inline const Seat& controls() const { return controls_; }
  [[nodiscard]] virtual Status status() const = 0;
  [[nodiscard]] inline const std::optional<Ending>& ending() const { return ending_; }
  [[nodiscard]] inline std::optional<int> player() const { return player_; }
  [[nodiscard]] inline std::uint64_t confirmed_step() const { return timeline_.confirmed(); }
  [[nodiscard]] std::vector<SessionEvent> take_events();
  [[nodiscard]] virtual SessionStatistics statistics() const;

 protected:
  /// False if it is dropped.
  virtual bool receive(const Address& from, std::span<const std::byte> packet) = 0;
  /// After the packets have been read and the world corrected.
  virtual void attend(double seconds) = 0;
  /// How fast the world should run, as a share of the clock's speed. 0 while it must not.
  [[nodiscard]] virtual double pace() const = 0;
  /// Adds the frames that this peer is the source of, up to a step.
  virtual void give_input(std::uint64_t last_step, Steer steer) = 0;
  virtual void send() = 0;

  [[nodiscard]] double step_rate() const;
  /// A hash of all in the definition that peers must agree on.
  [[nodiscard]] std::uint64_t game_hash() const;
  void append(std::size_t player, const wire::Frame& frame);
  void read_controls(std::size_t player, std::uint64_t last_step, Steer steer);
  /// Takes what is new of a run, before a step.
  void take_run(const wire::Run& run, std::uint64_t end, bool from_its_player);
  /// Sends an update with each player's frames of a range, in as many packets as that takes.
  void send_update(Connection& connection, wire::Update update, std::span<const StepRange> ranges);
  void send_farewell(Connection& connection, const Ending& ending) const;
  void note(SessionEvent event);

  World& world_;
  Transport& transport_;
  SessionDef def_;
  wire::Key password_;
  Porch porch_;
  Timeline timeline_;
  double now_ = 0;        // seconds
  double credit_ = 0;     // steps that are due
  bool stalled_ = false;  // it is waiting for input
  std::optional<int> player_;
  std::uint64_t max_rollback_;
  std::optional<Ending> ending_;

 private:
  void receive_all();
  int take_steps(double seconds, Steer steer);
  [[nodiscard]] std::vector<wire::Run> runs_of(std::size_t player, StepRange range) const;

  World pad_;  // holds the controls
  Seat controls_;
  std::size_t input_count_;
  double next_send_ = 0;
  std::deque<SessionEvent> events_;
  double stalled_seconds_ = 0;
  std::uint64_t dropped_ = 0;
};

std::unique_ptr<Peer> make_host(World& world, Transport& transport, SessionDef def);
std::unique_ptr<Peer> make_guest(World& world, Transport& transport, const Address& host,
                                 SessionDef def);

}  // namespace jounce::net
