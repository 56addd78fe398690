// From an object and its properties to the options of a registered body type.
module;
#include <algorithm>
#include <array>
#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "../syntax/syntax.hpp"
module jounce.tiled;

import :layout;
import :plan;
import :values;
import jounce.check;

namespace jounce::tiled {
namespace {

class OptionPlanner {
 public:
  OptionPlanner(Planner& planner, const std::map<int, const Object*>& objects, ThingPlan& thing)
      : planner_(planner),
        objects_(objects),
        thing_(thing),
        object_(*thing.object),
        layer_(planner.map.layers[thing.layer]),
        place_(place_of(layer_, object_)),
        defaults_(planner.registry->body_defaults(thing.type)),
        known_(defaults_.names()) {}

  void run() {
    set_geometry();
    for (const std::string& name : known_) {
      const Property::Value* inherited = layer_.properties.find(name);
      if (inherited != nullptr && is_trait(name)) set_option(name, *inherited);
    }
    for (const Property& property : object_.properties.all()) set_option(property);
    planner_.enforce(place_, planner_.registry->validate_body(thing_.type, thing_.options));
  }

 private:
  /// Sets an option if the type has one of this name and kind.
  template <class T>
  void set_if_wanted(const char* name, const T& value) {
    if (wants<T>(name)) thing_.options.set(name, value);
  }
  template <class T>
  [[nodiscard]] bool wants(std::string_view name) const {
    return defaults_.has(name) && std::holds_alternative<T>(defaults_.at(name));
  }

  void set_geometry() {
    const Placement& placement = planner_.def.placement;
    set_if_wanted("position", thing_.body.position);
    set_if_wanted("angle", double{thing_.body.angle});
    if (!object_.name.empty()) set_if_wanted("name", std::string(thing_.body.name));
    const Vec2 size = object_.size / placement.pixels_per_unit;
    if (size.x > 0 && size.y > 0) {
      set_if_wanted("size", size);
      set_if_wanted("radius", double{std::min(size.x, size.y) / 2});
    }
    if (!object_.points.empty() && wants<Points>("points"))
      thing_.options.set("points", points_of(object_, scale_of(placement)));
    if (!wants<std::vector<Geometry>>("shapes")) return;
    std::vector<Geometry> shapes;
    for (Part& part : parts_of(planner_, place_, object_, Traits{}))
      shapes.push_back(std::move(part.geometry));
    if (!shapes.empty()) thing_.options.set("shapes", std::move(shapes));
  }

  Points points_of(const Object& object, const Affine& frame) {
    planner_.count_shapes(place_, object.points.size() / points_per_shape);
    Points points;
    for (const Vec2 point : object.points) points.push_back(frame(point));
    if (points.empty()) points.push_back(frame.origin);
    return points;
  }

  [[nodiscard]] const std::string* option_named(std::string_view name) const {
    const auto found =
        std::ranges::find_if(known_, [&](const std::string& one) { return same_name(one, name); });
    return found != known_.end() ? &*found : nullptr;
  }

  void set_option(const Property& property) {
    if (const std::string* name = option_named(property.name))
      return set_option(*name, property.value);
    // A class with the members x and y is a vector.
    const std::string_view whole = property.name;
    const std::size_t dot = whole.rfind('.');
    const std::string* name = option_named(whole.substr(0, dot));
    if (name == nullptr || !wants<Vec2>(*name) || !is_one_of(whole.substr(dot + 1), {"x", "y"})) {
      return planner_.warn(place_, join({"unknown property ", syntax::quote(whole), " for class ",
                                         syntax::quote(thing_.type)}));
    }
    Vec2 vector = (thing_.options.has(*name) ? thing_.options : defaults_).vector(*name);
    (same_name(whole.substr(dot + 1), "x") ? vector.x : vector.y) =
        narrow(required(as_number(property.value), whole, property.value, "a number"));
    thing_.options.set(*name, vector);
  }

  void set_option(const std::string& name, const Property::Value& value) {
    const std::string text = as_text(value);
    Options& options = thing_.options;
    if (text.empty() && (!wants<std::string>(name) || name == "body_type")) return;
    if (name == "body_type") {
      const BodyType type =
          required(parse_body_type(text), name, value, "fixed, static, kinematic or dynamic");
      constexpr std::array names{"fixed", "kinematic", "dynamic"};
      options.set(name, std::string(names[static_cast<std::size_t>(type)]));
    } else if (wants<std::string>(name)) {
      options.set(name, text);
    } else if (wants<bool>(name)) {
      options.set(name, required(as_flag(value), name, value, "true or false"));
    } else if (wants<double>(name)) {
      options.set(name, required(as_number(value), name, value, "a number"));
    } else if (const auto* reference = std::get_if<Reference>(&value)) {
      set_reference(name, *reference);
    } else if (wants<Vec2>(name)) {
      options.set(name, required(parse_point(text), name, value, "an object, or x,y"));
    } else {
      planner_.fail(place_, misfit(name, value, "a reference to an object"));
    }
  }

  void set_reference(const std::string& name, Reference reference) {
    if (reference.id == 0) return;
    const auto found = objects_.find(reference.id);
    if (found == objects_.end()) {
      return planner_.warn(place_, join({"property ", syntax::quote(name), " refers to object ",
                                         reference.id, ", which is not in the map"}));
    }
    const Object& target = *found->second;
    const Placement& placement = planner_.def.placement;
    Affine frame = scale_of(placement).after(frame_of(target));
    frame.origin = placement.to_world(target.position);
    if (wants<Body>(name)) {
      thing_.links.emplace_back(name, &target);
    } else if (wants<Vec2>(name)) {
      thing_.options.set(name, frame.origin);
    } else if (wants<Points>(name)) {
      thing_.options.set(name, points_of(target, frame));
    } else {
      thing_.options.set(name, pieces_of(planner_, place_, target, frame));
    }
  }

  template <class T>
  T required(const std::optional<T>& result, std::string_view name, const Property::Value& value,
             std::string_view requirement) const {
    if (!result) planner_.fail(place_, misfit(name, value, requirement));
    return *result;
  }

  Planner& planner_;
  const std::map<int, const Object*>& objects_;
  ThingPlan& thing_;
  const Object& object_;
  const Layer& layer_;
  std::string place_;
  Options defaults_;
  std::vector<std::string> known_;
};

}  // namespace

void plan_options(Planner& planner, const std::map<int, const Object*>& objects, ThingPlan& thing) {
  OptionPlanner(planner, objects, thing).run();
}

}  // namespace jounce::tiled
