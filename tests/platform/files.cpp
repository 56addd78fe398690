#include <filesystem>
#include <fstream>
#include <iterator>
#include <optional>
#include <random>
#include <string>
#include <string_view>

#include "checks.hpp"
#include "require.hpp"

import jounce;
using namespace jounce;
namespace fs = std::filesystem;

namespace {

std::string rest_of(std::ifstream& file) { return {std::istreambuf_iterator<char>(file), {}}; }

std::string contents_of(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  return rest_of(file);
}

auto count_files(const fs::path& folder) {
  return std::distance(fs::directory_iterator(folder), {});
}

void check_names(const fs::path& folder) {
  // No code page has all of these, and the last takes two units of UTF-16.
  const fs::path file = folder / u8"día ゲーム 🎲.save";
  require(save_game(file) == resume_game(file), "a save goes on bit for bit");
  require(fs::directory_iterator(folder)->path() == file, "the file has the name it was given");

  World world;
  const std::optional<Error> error = try_load(world, folder / u8"ゲーム");
  require(error && std::string_view(error->what()).find("ゲーム") != std::string_view::npos,
          "an error names the file, in UTF-8");
  fs::remove(file);
}

void check_replacing(const fs::path& folder) {
  const fs::path file = folder / "slot.save", left_by_a_crash = folder / "slot.save.partial0";
  std::ofstream(left_by_a_crash) << "half a save";
  World world, loaded;
  save(world, file);
  world.add_body({});
  save(world, file);
  load(loaded, file);
  require(loaded.bodies().size() == 1, "a save replaces the one before");

  // Windows refuses to replace a file that is open. Other systems leave the reader with the old
  // one.
  const std::string old = contents_of(file);
  std::ifstream reader(file, std::ios::binary);
  world.add_body({});
  const bool refused = try_save(world, file).has_value();
  require(rest_of(reader) == old, "a save is never written over where it lies");
  reader.close();
  load(loaded, file);
  require(loaded.bodies().size() == (refused ? 1U : 2U), "the file is the old save or the new");

  require(try_save(world, folder / "absent" / "slot.save").has_value(), "a failure is reported");
  require(count_files(folder) == 2 && contents_of(left_by_a_crash) == "half a save",
          "saving leaves nothing behind, and touches no other file");
}

}  // namespace

void check_files() {
  fs::path folder = u8"сохранения-";
  folder += std::to_string(std::random_device()());
  fs::create_directory(folder);
  check_names(folder);
  check_replacing(folder);
  fs::remove_all(folder);
}
