// Recording a game's input, and playing it back.
module;
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>
export module jounce.save:replay;

import jounce.character;
import :saves;

export namespace jounce {

/// The input of a run of steps. To play it, build the world as it was when the recording began.
struct Replay {
  /// An input that was not simply left as it was in the step before.
  struct Change {
    std::uint64_t step = 0;
    std::uint32_t input = 0;
    InputSample sample{};
  };
  /// The world's `state_hash()` as a step began.
  struct Checkpoint {
    std::uint64_t step = 0;
    std::uint64_t hash = 0;
  };

  std::string label{};  ///< Yours, such as the name of the level.
  std::uint64_t first_step = 1;
  std::uint64_t last_step = 0;
  std::vector<Change> changes{};  ///< Both lists are in order of step.
  std::vector<Checkpoint> checkpoints{};
  std::uint64_t revision = simulation_revision();
};

/// The settings of a `Recorder`.
struct RecorderDef {
  std::string label{};     ///< As in `Replay`.
  int hash_interval = 10;  ///< In steps. At 1, a mismatch is pinned to its very step. 1 to 1e6.
};

/// Records a world's input from its next step on. Restoring a snapshot cuts the recording back.
class Recorder final : public Behavior {
 public:
  explicit Recorder(RecorderDef def = {});
  [[nodiscard]] Replay replay() const;

  void added(World& world) override;
  void before_step(World& world) override;
  [[nodiscard]] bool permanent() const override { return true; }
  [[nodiscard]] bool saved() const override { return false; }

 private:
  Replay replay_;
  int hash_interval_;
  std::vector<InputSample> last_;
};

/// Sets a world's input from a replay, whatever else has set it, until the replay ends.
class Playback final : public Behavior {
 public:
  explicit Playback(Replay replay);
  [[nodiscard]] inline const Replay& replay() const { return replay_; }
  [[nodiscard]] bool finished() const;
  /// The first step that began with another hash than the recorded one.
  [[nodiscard]] inline std::optional<std::uint64_t> mismatch() const { return mismatch_; }
  /// What to tell the player if the replay is from a release whose results may differ.
  [[nodiscard]] std::optional<std::string> notice() const;

  void added(World& world) override;
  void before_step(World& world) override;
  [[nodiscard]] bool permanent() const override { return true; }
  [[nodiscard]] bool saved() const override { return false; }

 private:
  Replay replay_;
  std::optional<std::uint64_t> mismatch_;
  std::vector<InputSample> samples_;
  std::size_t applied_ = 0;  // of the changes
  std::uint64_t step_ = 0;
};

/// As with saves: writing is atomic, and a bad file is an `Error` that names the cause.
void save_replay(const Replay& replay, const std::filesystem::path& file);
[[nodiscard]] Replay load_replay(const std::filesystem::path& file);

[[nodiscard]] std::optional<Error> try_save_replay(const Replay& replay,
                                                   const std::filesystem::path& file);
/// These change `replay` only if they succeed.
[[nodiscard]] std::optional<Error> try_load_replay(Replay& replay,
                                                   const std::filesystem::path& file);
[[nodiscard]] std::optional<Error> try_load_replay(Replay& replay,
                                                   std::span<const std::byte> bytes);

}  // namespace jounce
