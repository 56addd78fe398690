#include <sys/resource.h>
#include <algorithm>

#include <chrono>
#include <coroutine>
#include <csignal>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "files.hpp"
#include "test.hpp"

import rig;
#include "quest.hpp"
using namespace rig;
namespace fs = std::filesystem;

BOOST_AUTO_TEST_SUITE(saves_tests)

namespace {

struct Playing {
  Playing() {
    fs::remove_all(folder);
    fs::create_directory(folder);
    game.play(world, 100);
  }

  World world;
  quest::Game game{world};
  SaveTypes types = quest::types();
  fs::path folder = "saves_tests";
  fs::path file = folder / "día 1.save";
};

Script<> stranger(Body) { co_await steps(99); }

}  // namespace

BOOST_FIXTURE_TEST_CASE(handles_and_states_last_and_scripts_restart, Playing) {
  emit(world, quest::Bell{3});
  const State<ScriptSlot> slot = component(world, ScriptSlot());
  slot->start(game.hero, movement::animate);
  pause_scripts(game.hero);
  save(world, file, types);
  const Vec2 position = game.hero.position();
  const std::size_t scripts = list_scripts(world).size();
  const auto* scribe = world.find_behavior<quest::Scribe>();
  game.play(world, 50);
  world.clear();
  world.add_behavior<Drag>();

  load(world, file, types);
  BOOST_CHECK(game.hero.position() == position && world.step_count() == 100 && *game.heard == 0);
  BOOST_CHECK(world.find_behavior<quest::Scribe>() == scribe && scribe->data.steps == 100);
  BOOST_CHECK(world.find_behavior<Drag>() == nullptr && list_scripts(world).size() == scripts);
  BOOST_CHECK(slot->running() && list_scripts(world)[0].paused);
  slot->cancel();
  BOOST_CHECK_EQUAL(list_scripts(world).size(), scripts - 1);
  game.play(world, 30);
  BOOST_CHECK(game.progress->laps == 3 && *game.heard == 3);  // the lap in hand began again
  game.play(world, 1);
  BOOST_CHECK_EQUAL(game.progress->laps, 4);
}

BOOST_FIXTURE_TEST_CASE(a_snapshot_from_before_a_load_still_restores, Playing) {
  save(world, file, types);
  game.play(world, 20);
  const Snapshot later = world.snapshot();
  game.play(world, 20);
  const std::uint64_t hash = world.state_hash();
  load(world, file, types);
  game.play(world, 5);
  world.restore(later);
  game.play(world, 20);
  BOOST_CHECK_EQUAL(world.state_hash(), hash);
}

BOOST_FIXTURE_TEST_CASE(a_character_saved_while_crouching_can_stand_again, Playing) {
  game.duck.set(true);
  game.play(world, 3);
  load(world, save_bytes(world, types), types);
  game.play(world, 3);
  CHECK_NEAR(game.hero.size().y, 0.88, 1e-5);
  game.duck.set(false);
  game.play(world, 3);
  CHECK_NEAR(game.hero.size().y, 1.6, 1e-5);
  BOOST_CHECK(!movement::status(game.hero)->crouching &&
              movement::status(game.hero)->speed_scale == 1);
}

BOOST_AUTO_TEST_CASE(a_platform_goes_on_along_its_path_whenever_it_was_saved) {
  World world;
  const Body lift = world.add_body({.type = BodyType::kinematic, .name = "lift"});
  const Path path{
      {{1, 0}, {1, 1}, {3, 1}}, 7.0f, Repeat::back_and_forth, Ease::in_out, Seconds(0.1f)};
  const auto script = start(lift, follow_path, path);
  World copy;
  for (int i = 0; i < 120; ++i) {
    load(copy, save_bytes(world));
    const Snapshot saved = world.snapshot();
    for (int k = 0; k < 30; ++k) {
      world.step();
      copy.step();
      BOOST_REQUIRE(copy.find_body("lift")->position() == lift.position());
    }
    world.restore(saved);
    world.step();
  }
  script.cancel();
  BOOST_CHECK(!find_component<PathProgress>(lift));
}

BOOST_FIXTURE_TEST_CASE(a_character_shrunk_below_its_step_height_loads, Playing) {
  game.hero.resize({0.2f, 0.2f});
  load(world, save_bytes(world, types), types);
  BOOST_CHECK_EQUAL(game.hero.size().y, 0.2f);
}

BOOST_FIXTURE_TEST_CASE(a_save_that_would_not_load_is_not_written, Playing) {
  struct Fickle final : Behavior {
    void archive(Archive& archive) override {
      if (archive.loading()) archive.fail("fickle");
    }
  };
  types.add_behavior<Fickle>("fickle");
  world.add_behavior<Fickle>();
  CHECK_REFUSED("would not load again: fickle", save(world, file, types));
  BOOST_CHECK(!fs::exists(file));
}

BOOST_FIXTURE_TEST_CASE(a_save_names_what_it_cannot_store, Playing) {
  start(game.hero.body(), stranger);
  add_state(world, 2.5);
  emit(world, 'x');
  world.add_behavior(Phase::after_step, [](World&) {}, {.name = "spy"});
  world.add_behavior(Phase::after_step, [](World&) {}, {.name = "painter", .saved = false});
  BOOST_CHECK_EQUAL(unsavable(world, types).size(), 4U);
  for (const char* words :
       {"stranger", "body \"hero\"", "State<double>", "type char", "behavior spy"})
    CHECK_REFUSED(words, save(world, file, types));
  BOOST_CHECK(!fs::exists(file));
  save(world, file, types, {.partial = true});
  World other;
  CHECK_REFUSED("\"scribe\", which is not among the SaveTypes", load(other, file));
  load(other, file, types);
  BOOST_CHECK(unsavable(other, types).empty() && other.find_body("hero"));
  CHECK_REFUSED("taken", types.add_script("listen", stranger));
}

BOOST_FIXTURE_TEST_CASE(a_bad_file_is_named_and_changes_nothing, Playing) {
  const Bytes good = save_bytes(world, types);
  game.play(world, 10);
  const std::uint64_t hash = world.state_hash();
  for (std::size_t size = 0; size < good.size(); size += 1 + size / 8)
    CHECK_REFUSED("truncated", load(world, std::span(good).first(size), types));
  for (std::size_t at = 0; at < good.size(); at += 1 + at / 16) {
    Bytes bad = good;
    bad[at] ^= std::byte{4};
    BOOST_CHECK(try_load(world, bad, types));
    if (at >= header_end) CHECK_REFUSED("checksum", load(world, bad, types));
    // Cut short, but with a good length and checksum.
    bad = good;
    bad.resize(std::max(at, header_end + 4));
    CHECK_REFUSED("corrupt", load(world, resealed(bad), types));
  }
  // The scripts come last, so this fails only after all the rest has been read.
  SaveTypes fewer;
  fewer.add_value<quest::Progress>("progress");
  fewer.add_behavior<quest::Scribe>("scribe");
  CHECK_REFUSED("\"count_laps\", which is not among", load(world, good, fewer));
  Bytes bad = good;
  put_number(bad, version_end, 4, 3);
  CHECK_REFUSED("newer release: its format version is 3", load(world, resealed(bad), types));
  bad = good;
  put_number(bad, header_end, 8, std::uint64_t{1} << 40);
  CHECK_REFUSED("too large", load(world, bad, types));
  save(world, file, types);
  fs::resize_file(file, std::uint64_t{1} << 33);
  CHECK_REFUSED("día 1.save: it is oversized", load(world, file, types));
  save_replay({}, file);
  CHECK_REFUSED("it is a replay, not a save", load(world, file, types));
  CHECK_REFUSED("not a Jounce save", load(world, __FILE__, types));
  CHECK_REFUSED("No such file", load(world, folder / "none", types));
  CHECK_REFUSED("not an ordinary file", load(world, folder, types));
  BOOST_CHECK_EQUAL(world.state_hash(), hash);

  world.add_behavior(Phase::before_solve, [&](World& w) { load(w, good, types); });
  CHECK_REFUSED("during a step", world.step());
}

BOOST_FIXTURE_TEST_CASE(a_write_that_fails_leaves_the_old_file_whole, Playing) {
  save(world, file, types);
  const Bytes old = bytes_of(file);
  game.play(world, 10);
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight{old.size() / 2, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  const std::optional<Error> error = try_save(world, file, types);
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  check_contains(error.value().what(), "cannot be written: File too large");
  BOOST_CHECK(bytes_of(file) == old && std::distance(fs::directory_iterator(folder), {}) == 1);

  std::ofstream(file.string() + ".partial0") << "left by a crash";
  save(world, file, types);
  BOOST_CHECK(bytes_of(file) == save_bytes(world, types));
  CHECK_REFUSED("cannot be written", save(world, folder / "no" / "such", types));
}

BOOST_FIXTURE_TEST_CASE(a_replay_follows_rewinds_and_names_its_first_mismatch, Playing) {
  const Snapshot beginning = world.snapshot();
  auto& recorder = world.add_behavior<Recorder>(RecorderDef{.hash_interval = 1});
  game.play(world, 30);
  const Snapshot middle = world.snapshot();
  game.duck.set(true);
  game.play(world, 30);
  world.restore(middle);
  game.jump.set(true);  // a tap between two steps
  game.play(world, 60);
  save_replay(recorder.replay(), file);
  const std::uint64_t hash = world.state_hash();
  world.remove_behavior(recorder);

  const auto& playback = world.add_behavior<Playback>(load_replay(file));
  for (const bool meddle : {false, true}) {
    for (world.restore(beginning); !playback.finished(); world.step()) {
      game.stick.set(-1);
      if (meddle && world.step_count() == 142) game.progress->laps = 99;
    }
    BOOST_CHECK_EQUAL(world.state_hash() == hash, !meddle);
    BOOST_CHECK_EQUAL(playback.mismatch().value_or(0), meddle ? 143U : 0U);
  }
  BOOST_CHECK(!playback.notice() && world.step_count() == 190);
  fs::resize_file(file, 100);
  CHECK_REFUSED("truncated", load_replay(file));
}

BOOST_AUTO_TEST_CASE(a_save_follows_links_and_spares_a_read_only_file) {
  namespace fs = std::filesystem;
  const fs::path folder = "linked_saves";
  fs::remove_all(folder);
  fs::create_directories(folder / "real");
  fs::create_symlink("real/slot.save", folder / "near.save");
  fs::create_symlink("near.save", folder / "far.save");
  fs::create_symlink("loop.save", folder / "loop.save");
  World world;
  save(world, folder / "far.save");
  BOOST_CHECK(fs::is_symlink(folder / "far.save") && fs::is_symlink(folder / "near.save"));
  const Bytes first = bytes_of((folder / "real/slot.save").string());
  BOOST_CHECK(first == save_bytes(world));

  world.step();
  fs::permissions(folder / "real/slot.save", fs::perms::owner_read);
  CHECK_REFUSED("it is read-only", save(world, folder / "far.save"));
  BOOST_CHECK(bytes_of((folder / "real/slot.save").string()) == first);
  CHECK_REFUSED("symbolic links", save(world, folder / "loop.save"));
  fs::remove_all(folder);
}

BOOST_AUTO_TEST_SUITE_END()
