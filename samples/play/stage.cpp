// From a map to a level with a hero in it.
module;
#include <algorithm>
#include <any>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>
module game;

import jounce;
import jounce.tiled;

namespace game {
namespace {

/// Keeps the stage with the world, so that rewinding into an earlier level brings back its stage.
class StageKeeper final : public Behavior {
 public:
  std::optional<Error> snapshot(std::any& slot) const override {
    keep(slot, stage);
    return std::nullopt;
  }
  void restore(const std::any& slot) override { stage = std::any_cast<decltype(stage)>(slot); }

  // A save may come from another machine, so what would not fit this one's map is dropped.
  void archive(Archive& archive) override {
    Stage saved = stage ? *stage : Stage();
    auto level = static_cast<std::size_t>(saved.map - maps.data());
    archive(level, saved.level, saved.bounds);
    if (!archive.loading() || maps.empty()) return;
    saved.map = &maps[level % maps.size()];
    const std::vector<tiled::Layer>& layers = saved.map->layers;
    std::erase_if(saved.level.terrain,
                  [&](const auto& terrain) { return terrain.layer >= layers.size(); });
    std::erase_if(saved.level.things, [&](const auto& thing) {
      return thing.layer >= layers.size() || thing.object >= layers[thing.layer].objects.size();
    });
    stage = std::make_shared<const Stage>(std::move(saved));
  }

  std::span<const tiled::Map> maps;
  std::shared_ptr<const Stage> stage;
};

/// The lowest place to stand, in the first column that has one.
std::optional<Vec2> free_spot(const World& world, const Aabb& bounds) {
  const Vec2 first = bounds.min + Vec2{1.5f, hero_size.y / 2 + 0.1f};
  const Box room{.size = hero_size + Vec2{0.1f, 0.1f}};
  for (Vec2 at = first; at.x < bounds.max.x; at = {at.x + 1, first.y}) {
    for (; at.y < bounds.max.y; at.y += 0.5f) {
      if (!world.overlap_shape(room, {at}).empty()) continue;
      // It must be able to jump and to walk, so that it does not begin shut in.
      const auto meets = [&](Vec2 way, float reach) {
        return world.shapecast(room, {at, way, reach});
      };
      const auto ground = meets({0, -1}, 0.6f);
      if (ground && ground->normal.y > 0.7f && !meets({0, 1}, 1) && !meets({1, 0}, 2)) return at;
    }
  }
  return std::nullopt;
}

void add_fence(World& world, const Aabb& box) {
  world.add_body({.type = BodyType::fixed, .position = box.center()})
      .add_shape(Box{.size = box.size()});
}

}  // namespace

const Stage& stage_of(const World& world) { return *world.find_behavior<StageKeeper>()->stage; }

void keep_maps(World& world, std::span<const tiled::Map> maps) {
  world.add_behavior<StageKeeper>().maps = maps;
}

std::size_t level_count(const World& world) {
  return world.find_behavior<StageKeeper>()->maps.size();
}

void add_stage_types(SaveTypes& types) { types.add_behavior<StageKeeper>("stage"); }

// Heroes pass through each other.
void add_hero(World& world, Player& player, Vec2 position) {
  player.hero = add_character(world, {.position = position,
                                      .size = hero_size,
                                      .step_on_dynamic = true,
                                      .filter = {category::hero, ~category::hero},
                                      .name = "hero"});
  start(player.hero, live, player.controls, stage_of(world).bounds.min.y - 1);
}

bool any_hero_in(Owner owner, const Aabb& area) {
  return std::ranges::any_of(progress_of(owner)->players, [&](const Player& player) {
    return player.hero.valid() && overlaps(area, player.hero.body().bounds());
  });
}

void enter_stage(World& world) {
  StageKeeper& keeper = *world.find_behavior<StageKeeper>();
  const State<Progress> progress = progress_of(world);
  const tiled::Map& map = keeper.maps[progress->level % keeper.maps.size()];
  world.clear();
  for (Buoyancy* water : world.behaviors<Buoyancy>()) world.remove_behavior(*water);

  const tiled::Placement placement{.pixels_per_unit = map.cell_size.y, .y_down = false};
  Stage stage{&map,
              tiled::add_level(world, map, classes(), {.placement = placement, .infer = true}),
              placement.to_world(map.bounds)};
  Aabb& bounds = stage.bounds;
  bounds.max = max(bounds.max, bounds.min + Vec2{2, 2});

  if (map.objects_of_class("player").empty()) {
    // Such a map was not made for this game, so it gets a floor. Its own ground is a better start.
    std::optional<Vec2> spot = free_spot(world, bounds);
    add_fence(world, {bounds.min - Vec2{0, 1}, {bounds.max.x, bounds.min.y}});
    if (!spot) spot = free_spot(world, bounds);
    progress->checkpoint = spot.value_or(Vec2{bounds.center().x, bounds.max.y + hero_size.y});
    bounds.min.y -= 1.5f;  // so that the floor is clear of the HUD
    stage.level.warnings.push_back(
        map.path.string() +
        ": no object has the class \"player\", so the hero begins at a free spot");
  }
  bounds = merge(bounds, {progress->checkpoint, progress->checkpoint + Vec2{0, 3}});
  add_fence(world, {bounds.min - Vec2{1, 10}, {bounds.min.x, bounds.max.y + 100}});
  add_fence(world, {{bounds.max.x, bounds.min.y - 10}, bounds.max + Vec2{1, 100}});

  keeper.stage = std::make_shared<const Stage>(std::move(stage));

  for (Player& player : progress->players) {
    if (!player.present || player.present->down()) add_hero(world, player, progress->checkpoint);
  }
  progress->score.coins_offered += static_cast<int>(map.objects_of_class("coin").size());
  progress->level_began = world.step_count();
  set_mode(world, Mode::playing);
  component<Bursts>(world)->ring = {};
}

}  // namespace game
