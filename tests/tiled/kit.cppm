/// Small maps, written in a test and read from memory.
module;
#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>
export module kit;

export import jounce;
export import jounce.tiled;

export namespace kit {
using namespace jounce;

using Files = std::vector<std::pair<std::string, std::string>>;

/// The map is "maps/level".
tiled::Map read(const std::string& map, Files files = {}, tiled::LoadOptions def = {}) {
  files.emplace_back("maps/level", map);
  def.read_file = [&](const std::filesystem::path& path) -> std::optional<std::string> {
    for (const auto& [name, content] : files) {
      if (name == path.generic_string()) return content;
    }
    return std::nullopt;
  };
  return tiled::load_map("maps/level", def);
}

/// A map of 8 x 8 cells of 16 pixels, with `content` from its second line on.
std::string tmx(const std::string& content, const std::string& attributes = "") {
  return "<map " + attributes + " width='8' height='8' tilewidth='16' tileheight='16'>\n" +
         content + "\n</map>";
}

/// Four tiles in a row, with the global ids 1 to 4.
std::string tileset(const std::string& content = "", const std::string& attributes = "") {
  return "<tileset firstgid='1' name='set' tilewidth='16' tileheight='16' " + attributes +
         "><image source='set.png' width='64' height='16'/>" + content + "</tileset>";
}

std::string layer(int columns, const std::string& csv, const std::string& content = "",
                  const std::string& attributes = "name='tiles'") {
  const auto rows = (std::ranges::count(csv, ',') + 1) / columns;
  return "<layer " + attributes + " width='" + std::to_string(columns) + "' height='" +
         std::to_string(rows) + "'>" + content + "<data encoding='csv'>" + csv + "</data></layer>";
}

std::string objects(const std::string& content, const std::string& attributes = "") {
  return "<objectgroup draworder='index' " + attributes + ">" + content + "</objectgroup>";
}

std::string property(const std::string& name, const std::string& value,
                     const std::string& type = "string") {
  return "<properties><property name='" + name + "' type='" + type + "' value='" + value +
         "'/></properties>";
}

bool near(Vec2 a, Vec2 b) { return distance(a, b) < 0.01f; }
bool near(const Aabb& a, const Aabb& b) { return near(a.min, b.min) && near(a.max, b.max); }

struct Space {
  const char* name = "";
  float units_per_meter = 1;
  tiled::Placement placement{};
};

std::vector<Space> spaces() {
  return {{"pixels", 16, {}},
          {"metres", 1, {.pixels_per_unit = 16, .y_down = false, .origin = {3, -2}}}};
}

/// A map in a world of its own. Its questions and answers are in the map's pixels.
struct Stage {
  explicit Stage(tiled::Map loaded, const Space& space = spaces()[0])
      : map(std::move(loaded)),
        placement(space.placement),
        world({.gravity = Vec2{0, placement.y_down ? 10.0f : -10.0f} * space.units_per_meter,
               .units_per_meter = space.units_per_meter}) {}

  Stage& add() {
    level = tiled::add_level(world, map, {.placement = placement});
    return *this;
  }
  Stage& add(const Registry& registry) {
    level = tiled::add_level(world, map, registry, {.placement = placement});
    return *this;
  }

  [[nodiscard]] Aabb to_map(const Aabb& box) const {
    const Vec2 a = placement.to_map(box.min);
    const Vec2 b = placement.to_map(box.max);
    return {min(a, b), max(a, b)};
  }
  [[nodiscard]] Body body(int id) const { return level.find_body(id).value(); }
  [[nodiscard]] std::size_t shapes() const { return world.statistics().shapes; }
  [[nodiscard]] bool covers(Vec2 pixel) const { return shape_at(pixel).has_value(); }

  [[nodiscard]] std::optional<Shape> shape_at(Vec2 pixel) const {
    for (const Body one : world.bodies()) {
      for (const Shape shape : one.shapes()) {
        if (shape.contains(placement.to_world(pixel))) return shape;
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::string warnings() const {
    std::string all;
    for (const std::string& warning : level.warnings) all += warning + "\n";
    return all;
  }

  tiled::Map map;
  tiled::Placement placement;
  World world;
  tiled::Level level;
};

}  // namespace kit
