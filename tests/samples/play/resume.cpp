// Plays a level, and hands a save of every step to another process: resume write | resume read
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <exception>
#include <span>
#include <string>
#include <string_view>
#include <vector>

import jounce;
import game;
using namespace game;

namespace {

template <class T>
void put(std::span<const T> items) {
  const std::size_t count = items.size();
  std::fwrite(&count, sizeof count, 1, stdout);
  std::fwrite(items.data(), sizeof(T), count, stdout);
}

template <class T>
std::vector<T> get() {
  std::size_t count = 0;
  if (std::fread(&count, sizeof count, 1, stdin) != 1) Error("the writer stopped").raise();
  std::vector<T> items(count);
  if (count > 0 && std::fread(items.data(), sizeof(T), count, stdin) != count)
    Error("the writer stopped").raise();
  return items;
}

/// The first play gives the input and the hash of each step, and the second the saves.
void write(Game& game, std::size_t stride) {
  const SaveTypes types = save_types();
  const Snapshot beginning = game.world().snapshot();
  std::vector<InputSample> inputs;
  std::vector<std::uint64_t> hashes{game.world().state_hash()};
  const Stage* first = &game.stage();
  for (Pilot pilot; &game.stage() == first && game.progress().mode != Mode::won;) {
    pilot.steer(game);
    for (const InputSample& sample : input_samples(game.world())) inputs.push_back(sample);
    game.world().step();
    hashes.push_back(game.world().state_hash());
    if (hashes.size() > 8000) Error("the route fails").raise();
  }
  put<InputSample>(inputs);
  put<std::uint64_t>(hashes);

  game.world().restore(beginning);
  const std::size_t width = input_samples(game.world()).size();
  for (std::size_t step = 0; step + 1 < hashes.size(); ++step) {
    if (step % stride == 0) put<std::byte>(save_bytes(game.world(), types));
    set_input_samples(game.world(), std::span(inputs).subspan(step * width, width));
    game.world().step();
  }
  put<std::byte>({});
}

/// After most loads it plays a few steps, and after some to the end.
void read(Game& game) {
  const SaveTypes types = save_types();
  World& world = game.world();
  const auto inputs = get<InputSample>();
  const auto hashes = get<std::uint64_t>();
  const std::size_t width = input_samples(world).size();
  std::size_t loads = 0;
  for (auto bytes = get<std::byte>(); !bytes.empty(); bytes = get<std::byte>()) {
    load(world, bytes, types);
    const std::uint64_t saved = world.step_count();
    const std::uint64_t last = loads++ % 200 == 100 ? hashes.size() : saved + 4;
    for (std::uint64_t step = saved;; ++step, world.step()) {
      if (world.state_hash() != hashes.at(step))
        Error("saved at " + std::to_string(saved) + ", it differs at " + std::to_string(step))
            .raise();
      if (step == last || step + 1 == hashes.size()) break;
      set_input_samples(world, std::span(inputs).subspan(step * width, width));
    }
  }
  std::printf("%zu loads in %zu steps went on as the game did\n", loads, hashes.size() - 1);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 4) Error("usage: resume write|read LEVEL STRIDE").raise();
  Game game(GAME_FOLDER "/levels/" + std::string(argv[2]) + ".tmx");
  std::string_view(argv[1]) == "write" ? write(game, std::stoul(argv[3])) : read(game);
} catch (const std::exception& error) {
  std::fprintf(stderr, "resume: %s\n", error.what());
  return 1;
}
