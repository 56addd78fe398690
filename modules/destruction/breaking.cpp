// A breakable body's shapes push with at most its `impulse` in a step, so the solver itself leaves
// a striker the rest of its momentum. But one blow may fall on several contacts, or be spread over
// two steps. So the pushes of each other body are summed, and what it lost beyond `impulse` is
// given back.
module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>
module jounce.destruction;

import jounce.check;
import :parts;
import :rings;

namespace jounce::destruction {

struct Clerk {
  static Records& of(World& world) {
    DestructionSystem* found = world.find_behavior<DestructionSystem>();
    return (found != nullptr ? *found : world.add_behavior<DestructionSystem>()).data;
  }
  static const Records* find(const World& world) {
    const DestructionSystem* found = world.find_behavior<DestructionSystem>();
    return found != nullptr ? &found->data : nullptr;
  }
};

namespace {

constexpr int before_scripts = 2000;
constexpr int most_generations = 16;
/// A contact that has pushed with this share of its most has pushed with all of it.
constexpr float full_share = 0.999f;

/// Of records that are in order of their body's index, those for this one's.
template <class List>
auto about(List& records, Body body) {
  return std::ranges::equal_range(records, body.index(), {},
                                  [](const auto& record) { return record.body.index(); });
}

const BreakableDef* def_of(const Records& records, Body body) {
  const auto found = about(records.breakables, body);
  return !found.empty() && found.front().body == body ? &found.front().def : nullptr;
}

void set_breakable(Body body, const std::optional<BreakableDef>& def) {
  for (const Shape shape : body.shapes()) {
    const float most = def ? def->impulse : unlimited;
    if (shape.max_impulse() != most) shape.set_max_impulse(most);
  }
  std::vector<Breakable>& all = Clerk::of(body.world()).breakables;
  const auto old = about(all, body);
  if (def && !old.empty()) {
    old.front() = {body, *def};
  } else if (def) {
    all.insert(old.begin(), {body, *def});
  } else {
    all.erase(old.begin(), old.end());
  }
}

template <class Event>
void announce(const Event& event) {
  World& world = event.body.world();
  std::get<std::vector<Event>>(Clerk::of(world).coming).push_back(event);
  emit(event.body, event);
  emit(world, event);
}

/// What one pair of shapes did to a breakable body in this step.
struct Push {
  Body body;
  Body other;
  Shape shape;
  Shape other_shape;
  PrecisePoint point;
  Vec2 normal;
  float impulse;
  float speed;
};

/// From the step's events, which alone have the speeds, and the impacts that the solver left to
/// continuous collision. In order of the body's index.
std::vector<Push> impacts_on(const Records& records, const World& world) {
  std::vector<Push> all;
  const auto add = [&](const auto& e, float impulse) {
    if (def_of(records, e.a) != nullptr)
      all.push_back({e.a, e.b, e.shape_a, e.shape_b, e.precise_point, -e.normal, impulse, e.speed});
    if (def_of(records, e.b) != nullptr)
      all.push_back({e.b, e.a, e.shape_b, e.shape_a, e.precise_point, e.normal, impulse, e.speed});
  };
  for (const Hit& hit : world.events<Hit>()) add(hit, hit.impulse);
  for (const ContactBegan& began : world.events<ContactBegan>()) add(began, 0);
  std::ranges::stable_sort(all, {}, [](const Push& push) { return push.body.index(); });
  return all;
}

/// One for each pair of shapes.
std::vector<Push> pushes_on(Body body, const Results<Contact>& contacts,
                            std::span<const Push> impacts) {
  std::vector<Push> all(impacts.begin(), impacts.end());
  for (const Contact& c : contacts) {
    if (c.impulse <= 0 || c.precise_points.empty()) continue;
    const PrecisePoint first = c.precise_points[0];
    const PrecisePoint middle = first + (c.precise_points[c.precise_points.size() - 1] - first) / 2;
    all.push_back({body, c.other, c.shape, c.other_shape, middle, c.normal, c.impulse, 0});
  }
  const auto pair_of = [](const Push& p) { return std::pair(p.shape.id(), p.other_shape.id()); };
  std::ranges::stable_sort(all, {}, pair_of);
  std::vector<Push> merged;
  for (const Push& push : all) {
    if (merged.empty() || pair_of(merged.back()) != pair_of(push)) merged.push_back(push);
    merged.back().impulse = std::max(merged.back().impulse, push.impulse);
    merged.back().speed = std::max(merged.back().speed, push.speed);
  }
  std::erase_if(merged, [](const Push& push) { return push.impulse <= 0; });
  return merged;
}

/// All fixed bodies strike as one.
Body striker_of(Body other) {
  return other.valid() && other.type() == BodyType::fixed ? Body{} : other;
}

/// The sum for each striker. Pushes from opposite sides do not add up, nor do they cancel.
std::vector<Push> blows_of(std::vector<Push> pushes) {
  std::ranges::stable_sort(pushes, {}, [](const Push& p) { return striker_of(p.other).id(); });
  std::vector<Push> blows;
  for (auto at = pushes.begin(); at != pushes.end();) {
    Push blow = *at;
    Vec2 sum;
    Vec2 moment;
    float weight = 0;
    const PrecisePoint origin = blow.point;
    for (; at != pushes.end() && striker_of(at->other) == striker_of(blow.other); ++at) {
      sum += at->normal * at->impulse;
      moment += (at->point - origin) * at->impulse;
      weight += at->impulse;
      const float speed = std::max(blow.speed, at->speed);
      if (at->impulse > blow.impulse) blow = *at;
      blow.speed = speed;
    }
    if (length(sum) > blow.impulse) {
      blow.impulse = length(sum);
      blow.normal = normalize(sum);
      blow.point = origin + moment / weight;
    }
    blows.push_back(blow);
  }
  return blows;
}

float closing_of(Body body, Body other, PrecisePoint point, Vec2 normal) {
  return dot(other.precise_velocity_at(point) - body.precise_velocity_at(point), normal);
}

/// Undoes some of a blow, but never so much that the two close faster than they did.
void give_back(const Push& blow, float impulse) {
  if (!blow.other.valid() || impulse <= 0 || blow.speed <= 0) return;
  const auto inverse_mass = [&](Body body, Body against) {
    const bool dominates = against.mass() > 0 && body.dominance() > against.dominance();
    if (body.mass() == 0 || dominates) return 0.0f;
    const float arm = cross(blow.point - body.precise_center_of_mass(), blow.normal);
    return 1 / body.mass() + (body.inertia() > 0 ? arm * arm / body.inertia() : 0);
  };
  const float own = inverse_mass(blow.body, blow.other);
  const float others = inverse_mass(blow.other, blow.body);
  if (own + others == 0) return;
  const float closing = closing_of(blow.body, blow.other, blow.point, blow.normal);
  const float back = std::min(impulse, (blow.speed - closing) / (own + others));
  if (back <= 0) return;
  if (own > 0) blow.body.precise_apply_impulse(blow.normal * -back, blow.point);
  if (others > 0) blow.other.precise_apply_impulse(blow.normal * back, blow.point);
}

Results<Body> break_up(Shattered event, const BreakableDef& def) {
  const Results<Body> pieces = fracture(event.body, {},
                                        {.pieces = def.pieces,
                                         .focus = def.focus,
                                         .burst = def.burst,
                                         .seed = event.body.id() + def.generations,
                                         .loosen = true,
                                         .thinnest = def.thinnest,
                                         .origin = event.precise_point});
  float mass = 0;
  for (const Body piece : pieces) mass += piece.mass();
  for (const Body piece : pieces) {
    // What a piece can bear goes by its width.
    BreakableDef next = def;
    next.impulse *= std::sqrt(piece.mass() / mass);
    const bool again = --next.generations > 0 && pieces.size() > 1 && next.impulse > 0;
    set_breakable(piece, again ? std::optional(next) : std::nullopt);
  }
  event.point = event.precise_point.rounded();
  event.pieces = static_cast<int>(pieces.size());
  announce(event);
  return pieces;
}

/// Finds the blows that break bodies, and notes those that may do so by the end of the next step.
class Inspection {
 public:
  Inspection(Records& records, const World& world)
      : records_(records),
        slowest_(world.settings().sleep_speed),
        impacts_(impacts_on(records, world)),
        earlier_(std::exchange(records.blows, {})) {
    for (const Breakable& one : records.breakables) {
      if (!one.body.sleeping() && !is_controlled(one.body)) inspect(one);
    }
  }

  /// Those of one body are together.
  [[nodiscard]] std::span<const Push> fatal() const { return fatal_; }

 private:
  /// Shapes can touch a step before they push, and a slow push then has no event to give its speed.
  void note_approach(const Contact& contact) {
    if (contact.precise_points.empty()) return;
    const float speed =
        closing_of(contact.body, contact.other, contact.precise_points[0], contact.normal);
    if (speed > slowest_)
      records_.blows.push_back({contact.body, striker_of(contact.other), 0, speed});
  }

  void inspect(const Breakable& one) {
    const auto impacts = about(impacts_, one.body);
    const auto earlier = about(earlier_, one.body);
    const float enough = one.def.impulse * full_share;
    if (impacts.empty() && earlier.empty() && one.body.contact_impulse() < enough) return;

    const Results<Contact> contacts = one.body.contacts();
    for (const Contact& contact : contacts) {
      if (contact.impulse == 0) note_approach(contact);
    }
    for (Push blow : blows_of(pushes_on(one.body, contacts, {impacts.begin(), impacts.end()}))) {
      const Body striker = striker_of(blow.other);
      const auto is_same = [&](const BlowSoFar& so_far) {
        return so_far.body == one.body && so_far.other == striker;
      };
      for (const BlowSoFar& before : earlier) {
        if (is_same(before) && before.impulse == 0) blow.speed = std::max(blow.speed, before.speed);
      }
      // No more of it counts as a blow than would stop the heavier body. The rest is a load.
      const float mass = std::max(one.body.mass(), blow.other.valid() ? blow.other.mass() : 0);
      if (blow.speed > 0)
        records_.blows.push_back(
            {one.body, striker, std::min(blow.impulse, mass * blow.speed), blow.speed});
      for (const BlowSoFar& before : earlier) {
        if (!is_same(before)) continue;
        blow.impulse += before.impulse;
        blow.speed = std::max(blow.speed, before.speed);
      }
      const BreakableDef* others = def_of(records_, blow.other);
      const bool other_gives_way = others != nullptr && others->impulse < enough;
      if (blow.impulse >= enough && !other_gives_way) fatal_.push_back(blow);
    }
  }

  Records& records_;
  float slowest_;
  std::vector<Push> impacts_;
  std::vector<BlowSoFar> earlier_;
  std::vector<Push> fatal_;
};

void break_what_is_struck(Records& records, const World& world) {
  const Inspection inspection(records, world);
  const std::span fatal = inspection.fatal();
  // The fastest blow on each body is the one that cracks it.
  std::vector<Shattered> breaks;
  for (const Push& blow : fatal) {
    const float impulse = def_of(records, blow.body)->impulse;
    const auto answers = [&](const Push& other) { return other.other == blow.body; };
    const bool given_already = blow.other.index() < blow.body.index() &&
                               std::ranges::any_of(about(fatal, blow.other), answers);
    if (!given_already) give_back(blow, blow.impulse - impulse);
    const Shattered event{.body = blow.body,
                          .other = blow.other,
                          .normal = blow.normal,
                          .impulse = impulse,
                          .speed = blow.speed,
                          .precise_point = blow.point};
    if (breaks.empty() || breaks.back().body != blow.body) breaks.push_back(event);
    if (event.speed > breaks.back().speed) breaks.back() = event;
  }
  for (const Shattered& event : breaks) {
    const BreakableDef def = *def_of(records, event.body);
    break_up(event, def);
  }
  std::erase_if(records.blows,
                [&](const BlowSoFar& blow) { return !about(breaks, blow.body).empty(); });
}

}  // namespace

std::optional<Error> validate(const BreakableDef& def) {
  const StandardFloats floats;
  Check check("BreakableDef");
  return check_pattern(check.positive("impulse", def.impulse), def.pieces, def.focus, def.burst,
                       def.thinnest)
      .count("generations", def.generations, 1, most_generations)
      .error();
}

void make_breakable(Body body, const BreakableDef& def) {
  const StandardFloats floats;
  const World& world = world_for(body, "make_breakable");
  if (const auto error = validate(def)) world.raise(*error);
  set_breakable(body, def);
}

void make_unbreakable(Body body) {
  if (breakable(body)) set_breakable(body, std::nullopt);
}

std::optional<BreakableDef> breakable(Body body) {
  const Records* records = Clerk::find(body.world());
  const BreakableDef* def = records != nullptr ? def_of(*records, body) : nullptr;
  return def != nullptr ? std::optional(*def) : std::nullopt;
}

Results<Body> shatter(Body body, Vec2 point, PrecisePoint origin) {
  const StandardFloats floats;
  const World& world = world_for(body, "shatter");
  const std::optional<BreakableDef> def = breakable(body);
  enforce(world, Check("shatter")
                     .that(def.has_value(), "the body is not breakable; use fracture")
                     .place("point", origin + point, 4 * world.precise_range()));
  return break_up({.body = body, .precise_point = origin + point}, *def);
}

void report(const SplitOff& event) {
  if (const auto def = breakable(event.body)) set_breakable(event.piece, def);
  announce(event);
}

void report(const Reshaped& event) { announce(event); }

DestructionSystem::DestructionSystem() { set_priority(before_scripts); }

void DestructionSystem::after_step(World& world) {
  std::erase_if(data.breakables, [](const Breakable& one) { return !one.body.valid(); });
  if (!data.breakables.empty() || !data.blows.empty()) break_what_is_struck(data, world);
  data.last = std::exchange(data.coming, {});
}

void DestructionSystem::archive(Archive& archive) {
  Stateful::archive(archive);
  if (!archive.loading()) return;
  Check check("the breakable bodies");
  for (std::size_t i = 0; i < data.breakables.size(); ++i) {
    check.also(validate(data.breakables[i].def))
        .that(i == 0 || data.breakables[i - 1].body.index() < data.breakables[i].body.index(),
              "they are out of order");
  }
  for (std::size_t i = 0; i < data.blows.size(); ++i) {
    check.non_negative("an impulse", data.blows[i].impulse)
        .non_negative("a speed", data.blows[i].speed)
        .that(i == 0 || data.blows[i - 1].body.index() <= data.blows[i].body.index(),
              "their blows are out of order");
  }
  archive.check(check.error());
}

}  // namespace jounce::destruction
