// Where each script has come to: its journals on a tape, and bringing it back from that.
module;
#include <cstdint>
#include <optional>
#include <span>
#include <string>
module jounce.script:progress;

import jounce.physics;
import :journal;
import :scheduler;
import :scripting;
import :tape;

namespace jounce::inner {

/// Entries. A frame with so many is in a loop that has no `Loop`, and stops keeping them.
inline constexpr std::uint16_t max_journal_length = 10'000;

void archive_entry(Archive& tape, Entry& entry);
/// For a fiber that is being loaded. False if it cannot have this serial.
bool claim_serial(Scheduler& scheduler, std::uint64_t serial);

/// Destroys a script with no effect on the others.
void abandon(Scheduler& scheduler, Index root);

/// What keeps it from being saved, if anything. The tape stays empty for a script that restarts.
std::optional<std::string> write_progress(Scheduler& scheduler, Index root, Tape& progress);

struct Resumption {
  Index root;  // that has just been started
  Tape progress;
  bool stock = false;
  std::optional<std::string> problem{};
};

/// Brings scripts to where they were, and leaves all else in the world as it is. One that has a
/// problem is abandoned.
void resume_all(Scripting& scripting, std::span<Resumption> scripts);

}  // namespace jounce::inner
