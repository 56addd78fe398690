// Objects and their templates.
module;
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "../syntax/syntax.hpp"
module jounce.tiled;

import :element;
import :layout;
import :reader;
import :values;
import jounce.check;

namespace jounce::tiled {
namespace {

Object read_draft(Reader& reader, const Element& element, const Numbering& numbering);

const Object& read_template(Reader& reader, const Element& user) {
  const std::filesystem::path path = user.path("template");
  const std::string key = utf8(path);
  if (!reader.templates.contains(key)) {
    with_file(reader, path, "template", &user, [&](const Element& root) {
      const std::optional<Element> object = root.child("object");
      if (!object) root.fail("it has no object");
      reader.templates.emplace(key, read_draft(reader, *object, read_tilesets(reader, root)));
    });
  }
  return reader.templates.at(key);
}

std::vector<Vec2> read_points(Reader& reader, const Element& element) {
  std::vector<Vec2> points;
  for (std::string_view rest = syntax::trim(element.text("points")); !rest.empty();) {
    const std::string_view word = rest.substr(0, rest.find(' '));
    const std::optional<Vec2> point = parse_point(word);
    if (!point || !inflate({}, largest_value).contains(*point)) {
      element.fail(join({"point ", points.size() + 1, " is ", syntax::quote(word),
                         "; it must be two numbers from -1e9 to 1e9, as x,y"}));
    }
    reader.spend(element, 2 * sizeof(Vec2));
    points.push_back(*point);
    rest = syntax::trim(rest.substr(word.size()));
  }
  return points;
}

void read_shape(Reader& reader, const Element& element, Object& object) {
  for (const Element& child : element.children()) {
    if (child.tag() == "ellipse") object.kind = ObjectKind::ellipse;
    if (child.tag() == "capsule") object.kind = ObjectKind::capsule;
    if (child.tag() == "point") object.kind = ObjectKind::point;
    if (child.tag() == "polygon" || child.tag() == "polyline") {
      object.kind = child.tag() == "polygon" ? ObjectKind::polygon : ObjectKind::polyline;
      object.points = read_points(reader, child);
    }
    if (child.tag() == "text") {
      object.kind = ObjectKind::text;
      object.text = {.words = std::string(child.content()),
                     .size = child.number("pixelsize", Text{}.size),
                     .color = child.color("color").value_or(Color{})};
    }
  }
}

/// An object over its template, with its position and points still as the file gives them.
Object read_draft(Reader& reader, const Element& element, const Numbering& numbering) {
  const Object blank;
  const Object& base = element.text("template").empty() ? blank : read_template(reader, element);
  reader.spend(element, 2 * sizeof(Object) + base.name.size() + base.class_name.size() +
                            base.text.words.size() + base.points.size() * sizeof(Vec2));
  const std::string_view own_class = element.class_name();
  Object object{
      .id = element.integer("id", 0, largest_id, 0),
      .name = std::string(element.text("name", base.name)),
      .class_name = own_class.empty() ? base.class_name : std::string(own_class),
      .kind = base.kind,
      .position = element.vector("x", "y"),
      .size = element.vector("width", "height", base.size),
      .angle = element.has("rotation") ? radians(element.number("rotation", 0)) : base.angle,
      .points = base.points,
      .tile = base.tile,
      .text = base.text,
      .visible = element.flag("visible", base.visible),
      .opacity = std::clamp(element.number("opacity", base.opacity), 0.0f, 1.0f),
      .properties = read_properties(reader, element, base.properties)};
  read_shape(reader, element, object);
  if (const auto id = static_cast<std::uint32_t>(element.whole("gid", 0, UINT32_MAX, 0)); id != 0) {
    const std::optional<PlacedTile> tile = find_tile(reader, element, numbering, id);
    object.tile = tile.value_or(PlacedTile{});
    if (!tile) {
      reader.lose(element, "object " + no_such_tile(id),
                  no_such_tile(id) + ", so it is only a point");
      object.kind = ObjectKind::point;
    }
  }
  if (!object.tile.empty()) object.kind = ObjectKind::tile;
  return object;
}

/// Gives a tile object what it takes from its tile. Returns its centre, from its x and y.
Vec2 settle_tile(Reader& reader, const Element& element, Object& object) {
  const Tile& tile = reader.map.tiles[object.tile.index];
  reader.spend(element, tile.class_name.size());
  if (object.class_name.empty()) object.class_name = tile.class_name;
  object.properties = inherit(reader, element, tile.properties, object.properties);
  if (object.size.x == 0) object.size.x = tile.source.size().x;
  if (object.size.y == 0) object.size.y = tile.source.size().y;
  const Vec2 bottom_left = times(Vec2{0, 1} - reader.sheets[tile.tileset].anchor, object.size);
  const Vec2 center = bottom_left + picture_in_box(reader.map, object.tile, object.size).center;
  if (object.size.x < 0) object.tile.flip_x = !object.tile.flip_x;
  if (object.size.y < 0) object.tile.flip_y = !object.tile.flip_y;
  return center;
}

/// Measures a polygon's or polyline's points from their centre, and returns that.
Vec2 settle_points(Object& object) {
  Aabb box = object.points.empty() ? Aabb{} : Aabb{object.points[0], object.points[0]};
  for (const Vec2 point : object.points) box = merge(box, {point, point});
  for (Vec2& point : object.points) point -= box.center();
  object.size = box.size();
  return box.center();
}

/// Tiled places each kind of object by another of its points. Here they all go by their centres.
void settle(Reader& reader, const Element& element, Object& object, Vec2 offset) {
  const bool has_points = object.kind == ObjectKind::polygon || object.kind == ObjectKind::polyline;
  if (!has_points) object.points.clear();
  if (object.kind == ObjectKind::point) object.size = {};
  Vec2 center = object.size / 2;
  if (has_points) center = settle_points(object);
  if (object.kind == ObjectKind::tile) center = settle_tile(reader, element, object);
  object.position += offset + rotate(center, object.angle);
  object.size = max(object.size, -object.size);
}

}  // namespace

std::vector<Object> read_objects(Reader& reader, const Element& group, const Numbering& numbering,
                                 Vec2 offset) {
  std::vector<std::pair<float, Object>> by_height;
  for (const Element& element : group.children("object")) {
    Object object = read_draft(reader, element, numbering);
    const float y = object.position.y;
    settle(reader, element, object, offset);
    by_height.emplace_back(y, std::move(object));
  }
  if (group.choice("draworder", {"topdown", "index"}) == 0)
    std::ranges::stable_sort(by_height, {}, &std::pair<float, Object>::first);
  std::vector<Object> objects;
  objects.reserve(by_height.size());
  for (auto& entry : by_height) objects.push_back(std::move(entry.second));
  return objects;
}

}  // namespace jounce::tiled
