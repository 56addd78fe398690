// What a script or a state can hold, and still roll back.
#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <format>
#include <map>
#include <numeric>
#include <unordered_set>
#include <utility>
#include <variant>

#include "test.hpp"

import rig;
using namespace rig;
using scripting::Map;
using scripting::String;
using scripting::Vector;

BOOST_AUTO_TEST_SUITE(holding_tests)

namespace {

using Tally = State<double>;

Points ring(int count, float radius, Vec2 center = {}) {
  Points points;
  for (int i = 0; i < count; ++i)
    points.push_back(
        center + rotate({radius, 0}, 2 * pi * static_cast<float>(i) / static_cast<float>(count)));
  return points;
}

void fold(Tally tally, double value) { *tally = *tally * 0.99 + value; }

Script<> walk_results(World& world, Tally tally) {
  for (const Body body : world.bodies())
    fold(tally, static_cast<float>(body.index()) + co_await next_step());
  const auto hits = world.raycast_all({{-5, 0}, {1, 0}, 1000});
  const Results<Results<Body>> islands = world.islands();
  co_await next_step();
  for (const QueryHit& hit : hits) fold(tally, hit.distance);
  for (const Results<Body>& island : islands) fold(tally, island[0].index());
}

Script<> walk_outline(World&, Tally tally, Outline outline) {
  for (const Points& hole : outline.holes) {
    for (const Vec2 point : hole) fold(tally, point.x + co_await next_step());
  }
  for (const Polygon& piece : decompose(outline))
    fold(tally, piece.points[0].y + co_await next_step());
  outline.holes.push_back(ring(30, 0.1f));
  co_await next_step();
  fold(tally, outline.holes.back()[29].x);
}

Script<> keep_definitions(World& world, Tally tally) {
  Options options{{"label", std::string(50, 'x')}, {"path", ring(40, 1)}};
  const std::string& label = options.text("label");
  const TileGridDef grid{.columns = 30, .rows = 1, .cells = std::vector<TileId>(30, 1)};
  const Targets targets{.bodies = {world.bodies()[0]}, .tag = std::string(40, 't')};
  const QueryFilter filter{.accept = [wanted = std::vector{world.bodies()[3]}](Shape shape) {
    return shape.body() == wanted[0];
  }};
  co_await steps(3);
  fold(tally, world.closest({}, 99, QueryFilter(filter)).value().distance);
  fold(tally, options.points("path")[39].x);
  fold(tally, label[49] + grid.cells[29] + targets.tag[39]);
  options.set("more", 2);
  co_await steps(3);
  fold(tally, options.number("more") + static_cast<float>(targets.bodies[0].index()));
}

Script<> subscribe(World& world, Tally tally) {
  for (int round = 1; round < 4; ++round) {
    co_await steps(2);
    const Subscription counting =
        world.on<Stepped>([=, padding = std::string(40, 'p')](const Stepped& stepped) {
          fold(tally, static_cast<double>(stepped.step * padding.size()) * round);
        });
    co_await steps(3);
  }
}

Script<String> spell(Vector<int> numbers) {
  String text;
  for (const int number : numbers) {
    text += std::to_string(number) + " is a number, ";
    co_await next_step();
  }
  co_return "[" + text + ']';
}

Script<> fill_containers(World&, Tally tally, Vector<int> numbers) {
  Map<String, Vector<String>> notes;
  std::deque<int, scripting::Allocator<int>> queue;
  for (int round = 0; round < 5; ++round) {
    numbers.push_back(round);
    queue.insert(queue.end(), 200, round);
    const String text = co_await spell(numbers);
    notes[text.substr(0, 20)].push_back(text);
    for (const auto& [key, texts] : notes)
      fold(tally, key[1] + static_cast<double>(texts.back().size()));
    fold(tally, std::accumulate(queue.begin(), queue.end(), 0));
  }
}

void start_all(Rig& rig, int count) {
  for (int i = 0; i < count; ++i) rig.ball({2 * static_cast<float>(i), 0});
  const Tally tally = add_state(rig.world, 0.0);
  start(rig.world, walk_results, tally);
  start(rig.world, walk_outline, tally,
        Outline{ring(count, 9), {ring(count, 1), ring(5, 1, {3, 0})}});
  start(rig.world, keep_definitions, tally);
  start(rig.world, subscribe, tally);
  start(rig.world, fill_containers, tally, Vector<int>(static_cast<std::size_t>(count) / 4, 7));
}

struct Quest {
  String title{};
  Vector<Quest> parts{};
};

struct Diary {
  Vector<Quest> quests{};
  Map<String, int> counts{};
  std::optional<Results<Body>> seen{};
};

}  // namespace

BOOST_AUTO_TEST_CASE(results_outlines_options_subscriptions_and_containers_roll_back) {
  for (const int count : {8, 9, 17, 40}) {
    Rig plain({}, 0), rolled({}, 0);
    start_all(plain, count);
    start_all(rolled, count);
    std::vector<std::uint64_t> hashes;
    do {
      plain.world.step();
      hashes.push_back(plain.world.state_hash());
    } while (!list_scripts(plain.world).empty());

    Random random(static_cast<std::uint64_t>(count));
    std::vector<Snapshot> held(6, rolled.world.snapshot());
    for (int turn = 0; turn < 1500; ++turn) {
      if (rolled.world.step_count() == hashes.size() || random.chance(0.02f))
        rolled.world.restore(held[random.integer(0, 5)]);
      if (random.chance(0.1f)) rolled.world.snapshot(held[random.integer(1, 5)]);
      rolled.world.step();
      BOOST_REQUIRE_EQUAL(rolled.world.state_hash(), hashes[rolled.world.step_count() - 1]);
    }
  }
}

BOOST_AUTO_TEST_CASE(checking_has_nothing_against_them) {
  Rig rig({}, 0);
  start_all(rig, 20);
  for (int step = 0; step < 30; ++step)
    BOOST_REQUIRE_EQUAL(check_step(rig.world).value_or(Error("")).what(), "");
}

BOOST_AUTO_TEST_CASE(what_a_script_hands_out_is_not_rolled_back_and_outlives_the_world) {
  Results<Body> bodies;
  std::vector<String> words;
  Vector<int> numbers;
  {
    Rig rig;
    for (int i = 0; i < 20; ++i) rig.ball({2 * static_cast<float>(i), 0});
    const Snapshot before = rig.world.snapshot();
    start(rig.world, [&](World& world) -> Script<> {
      Results<Body> all = world.bodies();
      String word(100, 'w');
      Vector<int> own(100, 3);
      co_await next_step();
      bodies = std::move(all);
      words.push_back(std::move(word));
      swap(numbers, own);
    });
    rig.run(2);
    rig.world.restore(before);
  }
  BOOST_CHECK(bodies.size() == 20 && bodies[19].index() == 20);
  BOOST_CHECK(words.at(0) == std::string(100, 'w') && numbers == Vector<int>(100, 3));
}

BOOST_AUTO_TEST_CASE(containers_in_a_state_roll_back_hash_and_save) {
  World world;
  for (int i = 0; i < 12; ++i) world.add_body({});
  const String title(60, 't');
  const State<Diary> diary = component(world, Diary{.quests = {{title}}});
  const auto changes = std::to_array<void (*)(World&, Diary&)>({
      [](World&, Diary& d) { d.quests[0].parts.push_back({String(70, 'p')}); },
      [](World&, Diary& d) { d.quests[0].parts[0].title[69] = 'q'; },
      [](World&, Diary& d) { d.quests.resize(40, d.quests[0]); },
      [](World&, Diary& d) { d.counts[String(30, 'k')] = 1; },
      [](World&, Diary& d) { ++d.counts.begin()->second; },
      [](World& w, Diary& d) { d.seen = w.bodies(); },
  });
  SaveTypes types;
  types.add_value<Diary>("diary");
  std::map<std::uint64_t, Snapshot> past{{world.state_hash(), world.snapshot()}};
  for (const auto change : changes) {
    change(world, *diary);
    BOOST_CHECK(past.emplace(world.state_hash(), world.snapshot()).second);
    World other;
    load(other, save_bytes(world, types), types);
    const Snapshot loaded = other.snapshot();
    *component<Diary>(other) = {};
    other.restore(loaded);
    BOOST_CHECK(other.state_hash() == world.state_hash() &&
                component<Diary>(other)->quests[0].title == title);
  }
  diary.destroy();
  for (const auto& [hash, snapshot] : past) {
    world.restore(snapshot);
    BOOST_CHECK_EQUAL(world.state_hash(), hash);
  }
}

BOOST_AUTO_TEST_CASE(the_containers_go_where_the_standard_ones_do) {
  Vector<int> numbers{3, 1, 2};
  std::ranges::sort(numbers);
  std::erase(numbers, 2);
  BOOST_CHECK((numbers == Vector<int>{1, 3} && Vector<Vec2>(2, {1, 2}).back().y == 2));
  const String name = std::string("jo") + "unce";
  BOOST_CHECK(name == "jounce" && name < std::string("k") &&
              std::format("{:>7}", name) == " jounce");
  BOOST_CHECK(std::unordered_set<String>{name}.contains(name + ""));
  BOOST_CHECK((Map<String, int>{{name, 4}}.find("jounce")->second == 4));
  TileGridDef grid;
  std::vector<TileId>& cells = grid.cells;
  cells.assign(3, 1);
  BOOST_CHECK(grid.cells == cells && std::format("{}", Targets{.tag = "iron"}.tag) == "iron");
}

BOOST_AUTO_TEST_SUITE_END()
