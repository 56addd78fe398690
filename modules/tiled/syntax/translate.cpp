// Tiled's JSON holds what its XML does, under other names and in another arrangement. Translating
// the tree here lets one reader serve both.
#include <map>
#include <utility>

#include "syntax.hpp"

namespace jounce::tiled::syntax {
namespace {

void translate(Node& node);

std::optional<Attribute> take(Node& node, std::string_view name) {
  const auto found = std::ranges::find(node.attributes, name, &Attribute::name);
  if (found == node.attributes.end()) return std::nullopt;
  Attribute attribute = std::move(*found);
  node.attributes.erase(found);
  return attribute;
}

void move_attribute(Node& from, std::string_view name, Node& to, const char* new_name) {
  if (auto attribute = take(from, name))
    to.attributes.push_back({new_name, std::move(attribute->value)});
}

Node plain_property(Attribute value, std::uint32_t line) {
  return {.name = "property",
          .attributes = {{"name", std::move(value.name)},
                         {"type", std::string(value.type)},
                         {"value", std::move(value.value)}},
          .line = line};
}

void add_members(Node& property, Node value);

/// Turns {"name": ..., "type": ..., "value": ...} into a property, or into an item of a list.
void translate_property(Node& node, const char* tag) {
  node.name = tag;
  const auto plain = std::ranges::find(node.attributes, "value", &Attribute::name);
  if (node.find("type") == nullptr && plain != node.attributes.end())
    node.attributes.push_back({"type", std::string(plain->type)});
  for (Node& child : std::exchange(node.children, {})) {
    if (child.name != "value") continue;
    take(node, "type");
    add_members(node, std::move(child));
  }
}

/// The properties that {"name": value, ...} stands for.
Node members_of(Node object) {
  Node members{.name = "properties", .line = object.line};
  for (Attribute& plain : object.attributes)
    members.children.push_back(plain_property(std::move(plain), object.line));
  for (Node& child : object.children) {
    Node& member = members.children.emplace_back(
        Node{.name = "property", .attributes = {{"name", child.name}}, .line = child.line});
    add_members(member, std::move(child));
  }
  return members;
}

/// Makes a property a list or a class, for a value that is an array or an object.
void add_members(Node& property, Node value) {
  property.attributes.push_back({"type", value.array ? "list" : "class"});
  if (!value.array) return property.children.push_back(members_of(std::move(value)));
  for (Node& item : value.children) {
    if (auto plain = take(item, "")) item = plain_property(std::move(*plain), item.line);
    translate_property(item, "item");
    property.children.push_back(std::move(item));
  }
}

Node properties_of(Node node) {
  if (!node.array) return members_of(std::move(node));  // As before Tiled 1.2.
  for (Node& property : node.children) translate_property(property, "property");
  return node;
}

Node outline_of(const Node& node) {
  std::string points;
  for (const Node& point : node.children) {
    for (const char* axis : {"x", "y"}) {
      const std::string* value = point.find(axis);
      points.append(value != nullptr ? *value : "none").push_back(*axis == 'x' ? ',' : ' ');
    }
  }
  return {.name = node.name, .attributes = {{"points", std::move(points)}}, .line = node.line};
}

/// Makes each item of a list a child of `parent`.
void splice(Node& parent, Node list, const char* tag) {
  for (Node& item : list.children) {
    // Before Tiled 1.2, tiles were the members of an object, named by their ids.
    if (!list.array) item.attributes.push_back({"id", item.name});
    item.name = tag;
    translate(item);
    parent.children.push_back(std::move(item));
  }
}

void splice_layers(Node& parent, Node list) {
  for (Node& layer : list.children) {
    const std::string type = take(layer, "type").value_or(Attribute{.value = "tilelayer"}).value;
    layer.name = type == "tilelayer" ? "layer" : type;
    translate(layer);
    parent.children.push_back(std::move(layer));
  }
}

void splice_tile_properties(Node& tileset, Node list) {
  for (Node& members : list.children) {
    Node& tile = tileset.children.emplace_back(
        Node{.name = "tile", .attributes = {{"id", members.name}}, .line = members.line});
    tile.children.push_back(members_of(std::move(members)));
  }
}

void adopt_cells(Node& node, Node cells) {
  if (node.name == "chunk") {
    node.text = std::move(cells.text);
    return;
  }
  Node data{.name = "data", .line = cells.line};
  move_attribute(node, "encoding", data, "encoding");
  move_attribute(node, "compression", data, "compression");
  data.text = std::move(cells.text);
  if (cells.name == "chunks") splice(data, std::move(cells), "chunk");
  node.children.push_back(std::move(data));
}

void adopt(Node& node, Node child) {
  const std::string name = child.name;
  if (name.ends_with("propertytypes")) return node.children.push_back(std::move(child));
  if (name == "layers") return splice_layers(node, std::move(child));
  if (name == "tilesets") return splice(node, std::move(child), "tileset");
  if (name == "tiles") return splice(node, std::move(child), "tile");
  if (name == "objects") return splice(node, std::move(child), "object");
  if (name == "tileproperties") return splice_tile_properties(node, std::move(child));
  if (name == "data" || name == "chunks") return adopt_cells(node, std::move(child));
  if (name == "properties") return node.children.push_back(properties_of(std::move(child)));
  if (name == "polygon" || name == "polyline") return node.children.push_back(outline_of(child));
  if (name == "maps" || name == "patterns") {
    for (Node& entry : child.children) entry.name = "entry";
  } else if (name == "animation") {
    for (Node& frame : child.children) frame.name = "frame";
  } else if (name == "text") {
    child.text = take(child, "text").value_or(Attribute{}).value;
  } else {
    translate(child);
  }
  node.children.push_back(std::move(child));
}

/// Before Tiled 1.2, the types of properties were in an object of their own, beside their values.
void apply_types(Node& properties, const Node& types) {
  for (Node& property : properties.children) {
    const std::string* name = property.find("name");
    const std::string* type = name != nullptr ? types.find(*name) : nullptr;
    const auto written = std::ranges::find(property.attributes, "type", &Attribute::name);
    if (type != nullptr && written != property.attributes.end()) written->value = *type;
  }
}

void apply_old_types(Node& node) {
  const auto child = [](Node& of, std::string_view name) {
    const auto found = std::ranges::find(of.children, name, &Node::name);
    return found != of.children.end() ? &*found : nullptr;
  };
  Node* const properties = child(node, "properties");
  if (const Node* types = child(node, "propertytypes"); types != nullptr && properties != nullptr)
    apply_types(*properties, *types);
  const Node* const of_tiles = child(node, "tilepropertytypes");
  if (of_tiles == nullptr) return;
  std::map<std::string_view, const Node*> by_id;
  for (const Node& types : of_tiles->children) by_id[types.name] = &types;
  for (Node& tile : node.children) {
    const std::string* id = tile.name == "tile" ? tile.find("id") : nullptr;
    Node* const own = id != nullptr && by_id.contains(*id) ? child(tile, "properties") : nullptr;
    if (own != nullptr) apply_types(*own, *by_id[*id]);
  }
}

void translate(Node& node) {
  if (node.name == "tileset" || node.name == "objectgroup") take(node, "type");
  for (Node& child : std::exchange(node.children, {})) adopt(node, std::move(child));
  apply_old_types(node);
  if (auto cells = take(node, "data"))
    adopt_cells(node, {.text = std::move(cells->value), .line = node.line});
  if (node.find("image") != nullptr) {
    Node image{.name = "image", .line = node.line};
    move_attribute(node, "image", image, "source");
    move_attribute(node, "imagewidth", image, "width");
    move_attribute(node, "imageheight", image, "height");
    move_attribute(node, "transparentcolor", image, "trans");
    node.children.push_back(std::move(image));
  }
  for (const char* shape : {"ellipse", "capsule", "point"}) {
    if (take(node, shape).value_or(Attribute{}).value == "true")
      node.children.push_back({.name = shape, .line = node.line});
  }
}

}  // namespace

void translate_json(Node& root) {
  root.name = take(root, "type").value_or(Attribute{}).value;
  translate(root);
}

}  // namespace jounce::tiled::syntax
