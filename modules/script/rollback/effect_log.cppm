// Effects that are waiting to be taken, and a memory of those that were, so that a step which is
// simulated again neither gives them out twice nor drops them unnoticed. No snapshot holds it.
module;
#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <tuple>
#include <vector>
module jounce.script:effect_log;

import jounce.physics;
import :rollback;

namespace jounce::inner {

struct Emission : EffectStamp {
  std::uint64_t serial = 0;  // how many effects its timeline had emitted before
  std::uint64_t digest = 0;  // of its value
  std::vector<std::byte> value{};
};

class EffectLog {
 public:
  void add(const void* type, Emission emission);
  /// Those of steps up to the last that is given.
  void take(const void* type, std::uint64_t last_step, EffectReceiver receive);
  void take_retracted(const void* type, std::uint64_t last_step, EffectReceiver receive);

  /// For a restore. It is put off, so that a look at an older snapshot and back undoes nothing.
  inline void undo_from(std::uint64_t serial) { undone_from_ = serial; }
  void settle();
  void forget_undone();
  void forget_before(std::uint64_t step);

 private:
  /// A step, the id of a source, and a digest.
  using Likeness = std::tuple<std::uint64_t, std::uint64_t, std::uint64_t>;
  struct OfType {
    std::deque<Emission> waiting;
    std::multimap<std::uint64_t, Emission> taken;  // by serial
    std::multimap<Likeness, Emission> undone;      // taken, and then rolled back
  };

  OfType& reconciled(const void* type);

  std::map<const void*, OfType> types_;
  std::optional<std::uint64_t> undone_from_;
};

}  // namespace jounce::inner
