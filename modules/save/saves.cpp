module;
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>
module jounce.save;

import jounce.check;
import jounce.fields;
import :container;
import :encoding;

namespace jounce {

/// The sections of a save, in order, for writing and for reading.
class Contents {
 public:
  using Restarted = std::vector<scripting::ChangedScript>;

  explicit Contents(const SaveTypes& types) : types_(types) {}

  [[nodiscard]] std::vector<std::string> unregistered(const World& world) const {
    std::vector<std::string> names = types_.scripts_.unsavable(world);
    for (const Behavior* behavior : world.behaviors()) {
      if (behavior->saved() && kind_of(*behavior) == nullptr)
        names.push_back(join({"the behavior ", behavior->name()}));
    }
    return names;
  }

  // Behaviors come and go before the physics is replaced, since that may wake or destroy bodies.
  Restarted archive(Encoding& archive, bool with_caches,
                    scripting::IfChanged choice = scripting::IfChanged::fail) const {
    if (archive.error()) return {};
    World& world = archive.world();
    std::vector<Listed> list;
    std::vector<Behavior*> behaviors;
    if (archive.loading()) scripting::SaveTypes::prepare_to_load(world);
    for (Behavior* behavior : world.behaviors()) {
      const BehaviorKind* kind = behavior->saved() ? kind_of(*behavior) : nullptr;
      if (kind == nullptr) continue;
      list.push_back({kind->name, behavior->priority()});
      behaviors.push_back(behavior);
    }
    archive(list);
    if (archive.loading()) behaviors = match_behaviors(archive, list, behaviors);
    if (archive.loading())
      scripting::SaveTypes::prepare_to_load(world);  // a behavior may have started some

    section(archive, [&] { archive_world(archive); });
    section(archive, [&] {
      if (with_caches) archive_world_caches(archive);
    });
    section(archive, [&] {
      for (Behavior* behavior : behaviors) section(archive, [&] { behavior->archive(archive); });
    });
    Restarted restarted;
    section(archive, [&] { restarted = types_.scripts_.archive(archive, choice); });
    return restarted;
  }

 private:
  struct Listed {
    std::string name{};
    int priority = 0;
  };

  static void section(Archive& archive, FunctionRef<void()> contents) {
    if (!archive.record(contents)) archive.fail("it is corrupt: a section is missing");
  }

  [[nodiscard]] const BehaviorKind* kind_of(const Behavior& behavior) const {
    const auto kind = std::ranges::find_if(
        types_.behaviors_, [&](const BehaviorKind& k) { return k.matches(behavior); });
    return kind != types_.behaviors_.end() ? &*kind : nullptr;
  }

  /// Gives the world the listed behaviors. Those that it has are used first, so that references to
  /// them stay good.
  std::vector<Behavior*> match_behaviors(Archive& archive, const std::vector<Listed>& list,
                                         std::vector<Behavior*> spare) const {
    std::vector<Behavior*> behaviors;
    // By kind: none of the spare ones before this place is of that kind. Those taken become null.
    std::vector<std::size_t> cursors(types_.behaviors_.size());
    for (const auto& [name, priority] : list) {
      const auto kind = std::ranges::find(types_.behaviors_, name, &BehaviorKind::name);
      if (kind == types_.behaviors_.end())
        archive.fail(join({"it holds a \"", name, "\", which is not among the SaveTypes"}));
      if (archive.error()) return {};
      std::size_t& at = cursors[static_cast<std::size_t>(kind - types_.behaviors_.begin())];
      while (at < spare.size() && (spare[at] == nullptr || !kind->matches(*spare[at]))) ++at;
      behaviors.push_back(at < spare.size() ? std::exchange(spare[at], nullptr)
                                            : &kind->add(archive.world()));
      behaviors.back()->set_priority(priority);
    }
    std::erase(spare, nullptr);
    for (Behavior* unwanted : spare)
      unwanted->permanent() ? unwanted->restore({}) : archive.world().remove_behavior(*unwanted);
    return behaviors;
  }

  const SaveTypes& types_;
};

namespace {

Problem write(World& world, const SaveTypes& types, const SaveOptions& options, Bytes& file) {
  const StandardFloats floats;
  Writer writer(world);
  const Contents contents(types);
  const auto names = options.partial ? std::vector<std::string>() : contents.unregistered(world);
  if (!names.empty()) {
    std::string text = "add these to the SaveTypes, or mend them, or ask for a partial save:";
    for (const std::string& name : names) text += "\n  " + name;
    writer.fail(text);
  }
  writer.record([&] { contents.archive(writer, true); });
  if (writer.error()) return writer.problem();
  return seal(FileKind::save, {simulation_revision(), writer.bytes}, file);
}

Problem read_into(World& world, const Envelope& envelope, const SaveTypes& types,
                  const LoadOptions& options) {
  const StandardFloats floats;
  Reader reader(world, envelope.payload);
  const bool with_caches = envelope.revision == simulation_revision();
  Contents::Restarted restarted;
  if (!reader.record(
          [&] { restarted = Contents(types).archive(reader, with_caches, options.if_changed); }))
    reader.fail("it is corrupt: it is empty");
  if (options.on_restart && !reader.error())
    std::ranges::for_each(restarted, std::cref(options.on_restart));
  return reader.problem();
}

/// Loads into a world of its own, to find whatever is wrong while nothing is at stake.
Problem dry_run(std::span<const std::byte> file, const SaveTypes& types, Envelope& envelope,
                scripting::IfChanged choice = scripting::IfChanged::fail) {
  if (auto problem = unseal(FileKind::save, file, envelope)) return problem;
  World spare;
#ifdef __cpp_exceptions
  try {
    return read_into(spare, envelope, types, {choice});
  } catch (const Error& error) {
    return error.what();
  }
#else
  return read_into(spare, envelope, types, {choice});
#endif
}

Problem read(World& world, std::span<const std::byte> file, const SaveTypes& types,
             const LoadOptions& options) {
  Envelope envelope;
  if (auto problem = Reader(world, {}).problem()) return problem;
  if (auto problem = dry_run(file, types, envelope, options.if_changed)) return problem;
  // There is no way back from here, so a script that resumed only in the spare world restarts.
  return read_into(world, envelope, types, {scripting::IfChanged::restart, options.on_restart});
}

}  // namespace

// The hash that the determinism test pins, so that no change of results can leave it as it was.
std::uint64_t simulation_revision() { return 6614885845275774641U; }

void SaveTypes::add_kind(BehaviorKind kind) {
  fields::add_named("SaveTypes::add_behavior", behaviors_, std::move(kind));
}

std::vector<std::string> unsavable(World& world, const SaveTypes& types) {
  return Contents(types).unregistered(world);
}

std::vector<std::byte> save_bytes(World& world, const SaveTypes& types,
                                  const SaveOptions& options) {
  Bytes file;
  if (const auto error = error_from("save", {}, write(world, types, options, file)))
    world.raise(*error);
  return file;
}

std::optional<Error> try_save(World& world, const std::filesystem::path& file,
                              const SaveTypes& types, const SaveOptions& options) {
  Bytes bytes;
  Envelope envelope;
  if (const Problem problem = write(world, types, options, bytes))
    return error_from("save", file, problem);
  if (const Problem problem = dry_run(bytes, types, envelope))
    return error_from("save", file, "it would not load again: " + *problem);
  return error_from("save", file, write_file(file, bytes));
}

std::optional<Error> try_load(World& world, const std::filesystem::path& file,
                              const SaveTypes& types, const LoadOptions& options) {
  Bytes bytes;
  const Problem problem = read_file(FileKind::save, file, bytes);
  return error_from("load", file, problem ? problem : read(world, bytes, types, options));
}

std::optional<Error> try_load(World& world, std::span<const std::byte> bytes,
                              const SaveTypes& types, const LoadOptions& options) {
  return error_from("load", {}, read(world, bytes, types, options));
}

std::optional<Error> try_load(World& world, const std::filesystem::path& file,
                              const SaveTypes& types) {
  return try_load(world, file, types, {});
}

std::optional<Error> try_load(World& world, std::span<const std::byte> bytes,
                              const SaveTypes& types) {
  return try_load(world, bytes, types, {});
}

void save(World& world, const std::filesystem::path& file, const SaveTypes& types,
          const SaveOptions& options) {
  if (const auto error = try_save(world, file, types, options)) world.raise(*error);
}

void load(World& world, const std::filesystem::path& file, const SaveTypes& types,
          const LoadOptions& options) {
  if (const auto error = try_load(world, file, types, options)) world.raise(*error);
}

void load(World& world, std::span<const std::byte> bytes, const SaveTypes& types,
          const LoadOptions& options) {
  if (const auto error = try_load(world, bytes, types, options)) world.raise(*error);
}

void load(World& world, const std::filesystem::path& file, const SaveTypes& types) {
  load(world, file, types, {});
}

void load(World& world, std::span<const std::byte> bytes, const SaveTypes& types) {
  load(world, bytes, types, {});
}

}  // namespace jounce
