module;
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>
module jounce.save;

import jounce.check;
import :container;
import :encoding;

namespace jounce {
namespace {

/// Both go before anything that could latch or set the input.
constexpr int highest_priority = std::numeric_limits<int>::max();
/// Playback keeps a sample for every id up to the highest, so this bounds what a file can ask for.
constexpr std::uint32_t max_inputs = 1 << 16;

std::optional<Error> validate(const Replay& replay) {
  Check check("Replay");
  check.that(std::ranges::is_sorted(replay.changes, {}, &Replay::Change::step) &&
                 std::ranges::is_sorted(replay.checkpoints, {}, &Replay::Checkpoint::step),
             "its steps are out of order");
  for (const Replay::Change& change : replay.changes)
    check.count("an input", change.input, 0, max_inputs - 1)
        .within("a value", change.sample.value, -1, 1);
  return check.error();
}

void cut_after(Replay& replay, std::uint64_t step) {
  while (!replay.changes.empty() && replay.changes.back().step > step) replay.changes.pop_back();
  while (!replay.checkpoints.empty() && replay.checkpoints.back().step > step)
    replay.checkpoints.pop_back();
  replay.first_step = std::min(replay.first_step, step + 1);
  replay.last_step = std::min(replay.last_step, step);
}

/// Brings the samples up to the change. A press or a release lasts only for its own step.
void apply(const Replay::Change& change, std::uint64_t step, std::vector<InputSample>& samples) {
  if (change.input >= samples.size()) samples.resize(change.input + 1);
  samples[change.input] = change.step == step ? change.sample : InputSample{change.sample.value};
}

Problem archive_replay(Encoding& archive, Replay& r) {
  if (!archive.record(
          [&] { archive(r.label, r.first_step, r.last_step, r.changes, r.checkpoints); }))
    archive.fail("it is corrupt: it is empty");
  archive.check(validate(r));
  return archive.problem();
}

Problem read(std::span<const std::byte> file, Replay& into) {
  Envelope envelope;
  if (auto problem = unseal(FileKind::replay, file, envelope)) return problem;
  World none;
  Reader reader(none, envelope.payload);
  Replay replay{.revision = envelope.revision};
  if (auto problem = archive_replay(reader, replay)) return problem;
  into = std::move(replay);
  return std::nullopt;
}

}  // namespace

Recorder::Recorder(RecorderDef def)
    : replay_{std::move(def.label)}, hash_interval_(def.hash_interval) {
  set_priority(highest_priority);
}

void Recorder::added(World& world) {
  if (const auto error =
          Check("RecorderDef").count("hash_interval", hash_interval_, 1, 1'000'000).error())
    world.raise(*error);
  replay_.first_step = world.step_count() + 1;
  replay_.last_step = world.step_count();
}

void Recorder::before_step(World& world) {
  const std::uint64_t step = world.step_count();
  if (step <= replay_.last_step) {
    cut_after(replay_, step - 1);
    last_.clear();
    for (const Replay::Change& change : replay_.changes) apply(change, step, last_);
  }
  const Results<InputSample> samples = input_samples(world);
  last_.resize(std::max(last_.size(), samples.size()));
  for (std::uint32_t i = 0; i < samples.size(); ++i) {
    if (samples[i] != last_[i]) replay_.changes.push_back({step, i, samples[i]});
    last_[i] = {samples[i].value};
  }
  if ((step - replay_.first_step) % static_cast<std::uint64_t>(hash_interval_) == 0)
    replay_.checkpoints.push_back({step, world.state_hash()});
  replay_.last_step = step;
}

Replay Recorder::replay() const {
  Replay replay = replay_;
  cut_after(replay, world().step_count());
  return replay;
}

Playback::Playback(Replay replay) : replay_(std::move(replay)) { set_priority(highest_priority); }

void Playback::added(World& world) {
  if (const auto error = validate(replay_)) world.raise(*error);
}

bool Playback::finished() const { return world().step_count() >= replay_.last_step; }

std::optional<std::string> Playback::notice() const {
  if (replay_.revision == simulation_revision()) return std::nullopt;
  return "This replay is from another release of Jounce, so its results may differ.";
}

void Playback::before_step(World& world) {
  const std::uint64_t step = world.step_count();
  if (step < replay_.first_step || step > replay_.last_step) return;
  if (step <= std::exchange(step_, step)) {
    samples_.clear();
    applied_ = 0;
  }
  samples_.resize(std::max(samples_.size(), input_samples(world).size()));
  for (InputSample& sample : samples_) sample = {sample.value};
  for (; applied_ < replay_.changes.size() && replay_.changes[applied_].step <= step; ++applied_)
    apply(replay_.changes[applied_], step, samples_);
  set_input_samples(world, samples_);

  const auto due =
      std::ranges::equal_range(replay_.checkpoints, step, {}, &Replay::Checkpoint::step);
  if (!due.empty() && step < mismatch_.value_or(step + 1) && due.front().hash != world.state_hash())
    mismatch_ = step;
}

std::optional<Error> try_save_replay(const Replay& replay, const std::filesystem::path& file) {
  const StandardFloats floats;
  World none;
  Writer writer(none);
  Replay copy = replay;
  Bytes bytes;
  Problem problem = archive_replay(writer, copy);
  if (!problem) problem = seal(FileKind::replay, {replay.revision, writer.bytes}, bytes);
  return error_from("save_replay", file, problem ? problem : write_file(file, bytes));
}

std::optional<Error> try_load_replay(Replay& replay, const std::filesystem::path& file) {
  const StandardFloats floats;
  Bytes bytes;
  const Problem problem = read_file(FileKind::replay, file, bytes);
  return error_from("load_replay", file, problem ? problem : read(bytes, replay));
}

std::optional<Error> try_load_replay(Replay& replay, std::span<const std::byte> bytes) {
  const StandardFloats floats;
  return error_from("load_replay", {}, read(bytes, replay));
}

void save_replay(const Replay& replay, const std::filesystem::path& file) {
  if (const auto error = try_save_replay(replay, file)) error->raise();
}

Replay load_replay(const std::filesystem::path& file) {
  Replay replay;
  if (const auto error = try_load_replay(replay, file)) error->raise();
  return replay;
}

}  // namespace jounce
