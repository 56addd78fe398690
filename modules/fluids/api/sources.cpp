// Where particles come from, and how their lives end.
module;
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>
module jounce.fluids;

import jounce.check;
import jounce.physics;
import :cloud;
import :state;
import :step;
import :surroundings;

namespace jounce::fluids {
namespace {

constexpr double most_at_once = 4e6;
/// In spacings. Grains are made this far apart, which leaves the gaps that a heap has.
constexpr float grain_pitch = 1.06f;
/// And this far off their lattice, or they would stand like bricks.
constexpr float grain_jitter = 0.2f;
/// In spacings: a place is taken if a particle is nearer.
constexpr float elbow_room = 0.7f;
/// Or a shape is. Leaving out all that a shape will push would leave out some of the volume.
constexpr float least_clearance = 0.1f;
/// Each search for room reads all the particles that are not sorted yet.
constexpr Index most_unsorted = 256;
/// The lines of a stream, and their turns in a step.
constexpr float widest_stream = 1000, most_turns = 1000;

std::uint64_t expiry_of(const World& world, float lifetime) {
  const double steps = std::ceil(double{lifetime} * world.settings().step_rate - 1e-3);
  return steps < 1e15 ? world.step_count() + static_cast<std::uint64_t>(std::max(steps, 1.0))
                      : never;
}

float pitch_of(const Substance& substance, const Scale& scale) {
  return scale.spacing * (substance.granular ? grain_pitch : 1);
}

/// Tells where a particle may be put.
class Room {
 public:
  explicit Room(const Context& c)
      : c_(c),
        solids_{.accept = [&c](Shape shape) { return c.def.filter.meets(shape.filter()); },
                .origin = c.def.origin} {
    if (c.state.awake.size() - c.state.awake.sorted() > most_unsorted) c.tidy(c.state.awake);
  }

  [[nodiscard]] bool is_free(Vec2 point) const {
    const float room = elbow_room * c_.scale.spacing;
    bool free = inflate({}, c_.scale.range).contains(point);
    for (const Cloud* cloud : {&c_.state.awake, &c_.state.asleep}) {
      cloud->for_each_near(inflate({point, point}, room), [&](Index i) {
        free = free && length_squared(cloud->position(i) - point) >= room * room;
      });
    }
    return free && !c_.world.closest(point, least_clearance * c_.scale.spacing, solids_);
  }

  [[nodiscard]] bool is_open(Vec2 from, Vec2 to) const {
    return from == to || !c_.world.raycast({from, to - from, distance(from, to)}, solids_);
  }

 private:
  const Context& c_;
  QueryFilter solids_;
};

// The lattice is stretched a little, so that it fits the region's box and each particle still has
// its area.
std::size_t fill_pieces(const Context& c, std::span<const Convex> pieces, const DropDef& def,
                        std::string_view call) {
  Aabb box = bounds(pieces[0]);
  for (const Convex& piece : pieces) box = merge(box, bounds(piece));
  const float pitch = pitch_of(def.substance, c.scale);
  const Vec2 size = box.size();
  const float columns = std::max(1.0f, std::round(size.x / pitch));
  const float rows =
      std::max(1.0f, std::round(size.y * size.x / (columns * row_pitch * pitch * pitch)));
  enforce(c.fluid, Check(call)
                       .also(validate(def))
                       .within("the velocity", def.velocity, c.world.range())
                       .within("the region", max(-box.min, box.max), c.scale.range)
                       .that(double{columns} * rows <= most_at_once,
                             "the region's box would hold over four million particles"));
  const Vec2 cell{size.x / columns, size.y / rows};
  const float inset =
      std::min(size.x / 2, def.substance.granular ? c.scale.radius : c.scale.clearance);
  const Room room(c);
  std::vector<Vec2> places;
  Random random;
  for (int row = 0; row < static_cast<int>(rows); ++row) {
    const float y = box.min.y + (static_cast<float>(row) + 0.5f) * cell.y;
    std::vector<ConvexView> crossed;
    for (const Convex& piece : pieces) {
      if (bounds(piece).min.y <= y && y <= bounds(piece).max.y) crossed.push_back(piece);
    }
    for (int column = 0; column < static_cast<int>(columns); ++column) {
      const float shift =
          (row % 2 == 0 ? 0.25f : 0.75f) +
          (def.substance.granular ? random.uniform(-grain_jitter, grain_jitter) : 0);
      const float x = box.min.x + (static_cast<float>(column) + shift) * cell.x;
      const Vec2 place{std::max(box.min.x + inset, std::min(x, box.max.x - inset)), y};
      if (std::ranges::any_of(crossed, [&](ConvexView piece) { return contains(piece, place); }) &&
          room.is_free(place))
        places.push_back(place);
    }
  }
  const std::uint8_t substance = substance_index(c.fluid, c.state, def.substance);
  const Vec2 velocity = clamp_length(def.velocity, c.world.settings().max_speed);
  for (const Vec2 place : places)
    c.state.add(place, velocity, substance, expiry_of(c.world, def.lifetime));
  const Vec2 down = normalize(c.world.gravity());
  if (!places.empty()) expect_depth(c, std::abs(size.x * down.x) + std::abs(size.y * down.y));
  return places.size();
}

// A stream is a lattice whose lines run along it. Its even lines and its odd ones take turns, at
// even times, so each particle begins as far along as its age takes it.
void run_nozzle(const Context& c, Nozzle& nozzle) {
  const Emitter& e = nozzle.emitter;
  const float pitch = pitch_of(e.substance, c.scale), dt = c.world.step_time();
  const float lines = std::clamp(std::round(e.width / (row_pitch * pitch)), 1.0f, widest_stream);
  const float between = lines > 1 ? std::max(e.width / lines, elbow_room * pitch) : 0;
  const float along = lines > 1 ? row_pitch * pitch * pitch / between : pitch;
  const float turns_a_second = 2 * (e.rate ? *e.rate / lines : length(e.velocity) / along);
  const float due = nozzle.owed + std::min(turns_a_second * dt, most_turns);
  nozzle.owed = due - std::floor(due);
  const std::optional substance = due >= 1 ? c.state.intern(e.substance) : std::nullopt;
  if (!substance) return;

  const bool carried = e.body != Body{};
  const Transform pose = carried ? e.body.transform_from(c.def.origin) : Transform{};
  const Vec2 jet = pose.rotation * e.velocity;
  const Vec2 side = jet == Vec2{} ? pose.rotation * Vec2{1, 0} : perp(normalize(jet));
  const Room room(c);
  Random random(c.world.step_count());
  std::vector<std::pair<Vec2, Vec2>> made;
  for (int turn = 1; turn <= static_cast<int>(due); ++turn) {
    const float age =
        turns_a_second > 0 ? std::min((due - static_cast<float>(turn)) / turns_a_second, dt) : 0;
    for (int line = nozzle.odd_turn ? 1 : 0; line < static_cast<int>(lines); line += 2) {
      // A little wavering keeps one line of particles from standing on its end.
      const float offset = (static_cast<float>(line) - (lines - 1) / 2) * between +
                           random.uniform(-0.02f, 0.02f) * pitch;
      const Vec2 mouth = pose.to_world(e.position) + side * offset, place = mouth + jet * age;
      if (!room.is_free(place) || !room.is_open(mouth, place)) continue;
      made.emplace_back(
          place, jet + (carried ? e.body.precise_velocity_at(c.def.origin + mouth) : Vec2{}));
    }
    nozzle.odd_turn = !nozzle.odd_turn;
  }
  for (const auto& [place, velocity] : made)
    c.state.add(place, clamp_length(velocity, c.world.settings().max_speed), *substance,
                expiry_of(c.world, e.lifetime));
}

void check_emitter(const Fluid& fluid, const Emitter& emitter, std::string_view call) {
  enforce(fluid, Check(call)
                     .also(validate(emitter))
                     .within("position", emitter.position, Scale(fluid).range)
                     .that(emitter.body == Body{} ||
                               (emitter.body.valid() && &emitter.body.world() == &fluid.world()),
                           "the body has been destroyed, or is of another world"));
}

bool has_ended(const Nozzle& nozzle) {
  return nozzle.emitter.body != Body{} && !nozzle.emitter.body.valid();
}

auto find_nozzle(const Fluid& fluid, FluidState& state, EmitterId id, std::string_view call) {
  enforce(fluid, Check(call).that(fluid.valid(id), "the id is empty, or its emitter has ended"));
  return std::ranges::lower_bound(state.nozzles, id.serial, {}, &Nozzle::serial);
}

void end_life(const Context& c, Index slot) {
  c.state.events.removed.push_back({.drop = c.state.drop_of(slot)});
  c.state.remove(slot);
}

}  // namespace

std::optional<Error> validate(const DropDef& def) {
  const StandardFloats floats;
  return Check("DropDef")
      .also(validate(def.substance))
      .finite("velocity", def.velocity)
      .positive("lifetime", def.lifetime)
      .error();
}

std::optional<Error> validate(const Emitter& emitter) {
  const StandardFloats floats;
  constexpr float largest = 1e12f;
  return Check("Emitter")
      .also(validate(emitter.substance))
      .within("position", emitter.position, largest)
      .within("velocity", emitter.velocity, largest)
      .non_negative("width", emitter.width, largest)
      .positive("rate", emitter.rate.value_or(1), 1e7f)
      .positive("lifetime", emitter.lifetime)
      .that(emitter.rate || emitter.velocity != Vec2{}, "it needs a velocity or a rate")
      .error();
}

DropId Fluid::add(Vec2 position, const DropDef& def) {
  const StandardFloats floats;
  enforce(*this, Check("Fluid::add")
                     .also(validate(def))
                     .within("the position, from the fluid's origin,", position, Scale(*this).range)
                     .within("the velocity", def.velocity, world().range()));
  return state_->add(position, clamp_length(def.velocity, world().settings().max_speed),
                     substance_index(*this, *state_, def.substance),
                     expiry_of(world(), def.lifetime));
}

std::size_t Fluid::fill(const Geometry& region, const DropDef& def) {
  const StandardFloats floats;
  enforce(*this, Check("Fluid::fill").also(validate(region)));
  const Convex piece(region);
  return fill_pieces({*this, *state_, *workspace_}, {&piece, 1}, def, "Fluid::fill");
}

std::size_t Fluid::fill_outline(const Outline& region, const DropDef& def) {
  const StandardFloats floats;
  enforce(*this, Check("Fluid::fill_outline").also(validate(region)));
  std::vector<Convex> pieces;
  for (const Polygon& polygon : decompose(region)) pieces.emplace_back(polygon);
  return pieces.empty()
             ? 0
             : fill_pieces({*this, *state_, *workspace_}, pieces, def, "Fluid::fill_outline");
}

EmitterId Fluid::add_emitter(const Emitter& emitter) {
  const StandardFloats floats;
  check_emitter(*this, emitter, "Fluid::add_emitter");
  substance_index(*this, *state_, emitter.substance);
  state_->nozzles.push_back({++state_->nozzles_made, emitter});
  return {state_->nozzles_made};
}

bool Fluid::valid(EmitterId id) const {
  const auto found = std::ranges::lower_bound(state_->nozzles, id.serial, {}, &Nozzle::serial);
  return found != state_->nozzles.end() && found->serial == id.serial && !has_ended(*found);
}

void Fluid::remove(EmitterId id) {
  state_->nozzles.erase(find_nozzle(*this, *state_, id, "Fluid::remove"));
}

Emitter Fluid::emitter(EmitterId id) const {
  return find_nozzle(*this, *state_, id, "Fluid::emitter")->emitter;
}

void Fluid::set_emitter(EmitterId id, const Emitter& emitter) {
  const StandardFloats floats;
  const auto nozzle = find_nozzle(*this, *state_, id, "Fluid::set_emitter");
  check_emitter(*this, emitter, "Fluid::set_emitter");
  substance_index(*this, *state_, emitter.substance);
  nozzle->emitter = emitter;
}

void run_emitters(const Context& c) {
  std::erase_if(c.state.nozzles, has_ended);
  for (Nozzle& nozzle : c.state.nozzles) {
    const Emitter& e = nozzle.emitter;
    if (e.enabled && (e.body == Body{} || e.body.enabled())) run_nozzle(c, nozzle);
  }
}

void remove_expired(const Context& c) {
  FluidState& state = c.state;
  if (c.world.step_count() < state.next_expiry) return;
  state.next_expiry = never;
  for (Index slot = 0; slot < state.slots.size(); ++slot) {
    if (state.slots[slot].generation % 2 == 0) continue;
    if (state.slots[slot].expiry <= c.world.step_count()) end_life(c, slot);
    state.next_expiry = std::min(state.next_expiry, state.slots[slot].expiry);
  }
}

void remove_strays(const Context& c) {
  const Cloud& cloud = c.state.awake;
  const float range = c.scale.range;
  for (const GridRow& row : cloud.rows()) {
    const Aabb ends{cloud.position(row.first), cloud.position(row.last - 1)};
    if (inflate({}, range - c.scale.support)
            .contains(Aabb{min(ends.min, ends.max), max(ends.min, ends.max)}))
      continue;
    for (Index i = row.first; i < row.last; ++i) {
      if (!inflate({}, range).contains(cloud.position(i))) end_life(c, cloud.slot[i]);
    }
  }
}

}  // namespace jounce::fluids
