// Takes a world's soft bodies through each step, and into snapshots and saves.
module;
#include <algorithm>
#include <any>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>
module jounce.softbody;

import jounce.check;
import jounce.fields;
import :anatomy;
import :jellies;

namespace jounce::softbody {
namespace {

/// In spacings: how far anything may move against the skin in a sub-step. That is the radius of a
/// capsule, since a contact stops the node behind it only a sub-step or two late.
constexpr float travel_per_substep = 0.2f;

struct Saved {
  Parts parts{};
  Triangulation mesh{};
  float density = 0;
};

float fastest_near(const Record& record) {
  float fastest = 0;
  for (const Node& node : record.nodes)
    fastest = std::max(fastest, length_squared(node.body.velocity()));
  fastest = std::sqrt(fastest);
  for (const Patch& patch : record.skin)
    fastest = std::max(fastest, control::fastest_neighbour(patch.body));
  return fastest;
}

std::optional<Error> problem_with(const Record& record, const World& world) {
  Check check("a soft body");
  check.also(validate(record.substance))
      .also(validate(ShapeDef{.material = record.material}))
      .positive("spacing", record.anatomy->mesh.spacing, world.range())
      .that(record.nodes.size() == record.anatomy->masses.size() &&
                record.skin.size() == record.anatomy->edges.size() &&
                record.memories.size() == record.anatomy->elements.size(),
            "its bodies do not match its mesh");
  for (const Node& node : record.nodes) check.within("a velocity", node.velocity, world.range());
  for (const Memory& memory : record.memories)
    check.finite("a stretch", memory.mean).finite("a shear", memory.shear);
  for (const Patch& patch : record.skin) {
    check.positive("an edge's length", patch.length, world.range())
        .finite("an edge's spin", patch.spin)
        .that(!patch.shape.valid() || patch.shape.body() == patch.body,
              "a shape is on another body");
  }
  return check.error();
}

}  // namespace

JellySystem& JellySystem::of(World& world) { return Jellies::of(world); }

Jellies* Jellies::in(const World& world) {
  return static_cast<Jellies*>(world.find_behavior<JellySystem>());
}

Jellies& Jellies::of(World& world) {
  Jellies* found = in(world);
  return found != nullptr ? *found : world.add_behavior<Jellies>();
}

// Callbacks come before the scripts that wait on events, so those get the signals in the same step.
void Jellies::added(World& world) {
  stepped_ = world.on<Stepped>(
      [this](const Stepped&) {
        drop_broken(false);
        report();
      },
      {.priority = std::numeric_limits<int>::max()});
}

void Jellies::removed(World&) {
  stepped_.cancel();
  if (world_is_ending()) return;
  for (const Record& record : std::exchange(state_.records, {})) record.destroy_bodies();
}

// Destroying a body wakes its island, so a sleeper needs only a glance.
void Jellies::drop_broken(bool thoroughly) {
  for (Index i = 0; i < size_of(state_.records);) {
    const Record& record = state_.records[i];
    const bool whole = record.owner.valid() && record.nodes[0].body.valid() &&
                       record.skin[0].body.valid() &&
                       (!thoroughly || record.sleeping() || record.intact());
    if (whole) {
      ++i;
    } else {
      take_out(i);
    }
  }
}

void Jellies::before_step(World&) {
  drop_broken(false);
  std::erase_if(state_.exemptions, [](const Exemption& exemption) {
    if (!exemption.pin.valid() && exemption.filter.valid()) exemption.filter.destroy();
    return !exemption.filter.valid();
  });
}

void Jellies::before_solve(World& world) {
  drop_broken(true);
  coupled_.clear();
  for (const Record& record : state_.records) {
    if (record.sleeping()) continue;
    if (elastics_.size() == coupled_.size()) elastics_.push_back(std::make_shared<Elastic>());
    const std::shared_ptr<Elastic>& elastic = elastics_[coupled_.size()];
    coupled_.push_back(record.owner);
    elastic->load(record, world.step_time(),
                  fastest_near(record) / (travel_per_substep * record.anatomy->mesh.spacing));
    bodies_.clear();
    record.for_each_body([&](Body body) { bodies_.push_back(body); });
    control::couple(elastic, bodies_, elastic->substep_rate());
  }
}

void Jellies::after_solve(World&) {
  drop_broken(true);
  for (Index i = 0; i < size_of(coupled_); ++i) {
    Record* record = find(coupled_[i]);
    if (record == nullptr || !elastics_[i]->store(*record)) continue;
    record->follow(layout_);
    if (record->substance.tear_strain) replace(tear(*record, layout_));
  }
  coupled_.clear();
  untangle();
}

Jelly Jellies::add(Record record) {
  state_.records.push_back(std::move(record));
  enter(size_of(state_.records) - 1);
  return handle_of(state_.records.back());
}

void Jellies::destroy(Body owner) { take_out(entries_[owner.index()].record); }

Results<Jelly> Jellies::replace(Tear tear) {
  Results<Jelly> pieces;
  if (tear.pieces.empty()) return pieces;
  const Index index = entries_[tear.pieces[0].owner.index()].record;
  // What it touched may now be touching one of its pieces instead.
  for (const Touch& touch : state_.records[index].touches) {
    if (Record* other = find(touch.other)) other->recount = true;
  }
  state_.records[index] = std::move(tear.pieces[0]);
  enter(index);
  const Jelly jelly = handle_of(state_.records[index]);
  for (Record& piece : std::span(tear.pieces).subspan(1)) pieces.push_back(add(std::move(piece)));
  for (const Jelly piece : pieces)
    state_.coming.emplace_back(Torn{jelly, piece, tear.point.rounded(), tear.point});
  if (pieces.empty()) state_.coming.emplace_back(Torn{jelly, {}, tear.point.rounded(), tear.point});
  return pieces;
}

void Jellies::enter(Index record) {
  const auto put = [&](Body body) {
    if (!body.valid()) return;
    if (entries_.size() <= body.index()) entries_.resize(body.index() + 1);
    entries_[body.index()] = {body, record};
  };
  put(state_.records[record].owner);
  state_.records[record].for_each_body(put);
}

/// The last record takes its place.
void Jellies::take_out(Index index) {
  const auto renumber = [&](const Record& record, Index to) {
    const auto put = [&](Body body) {
      if (body.index() < entries_.size() && entries_[body.index()].body == body)
        entries_[body.index()].record = to;
    };
    put(record.owner);
    record.for_each_body(put);
  };
  std::swap(state_.records[index], state_.records.back());
  renumber(state_.records[index], index);
  const Record record = std::move(state_.records.back());
  state_.records.pop_back();
  renumber(record, none);
  record.destroy_bodies();
}

void Jellies::reindex() {
  entries_.clear();
  for (Index i = 0; i < size_of(state_.records); ++i) enter(i);
}

Record* Jellies::find(Body body) {
  if (body.index() >= entries_.size()) return nullptr;
  const Entry& entry = entries_[body.index()];
  if (entry.body != body || entry.record == none || !body.valid()) return nullptr;
  Record& record = state_.records[entry.record];
  return record.owner.valid() ? &record : nullptr;
}

Record& Jellies::record_of(const Jelly& jelly, std::string_view call) {
  if (jelly.jellies_ == nullptr) Error(join({call, ": the handle is empty"})).raise();
  Record* record = jelly.jellies_->find(jelly.body_);
  if (record != nullptr && record->intact()) return *record;
  jelly.jellies_->world().raise(Error(join(
      {call, ": the handle (id ", jelly.id(), ") is stale: the soft body has been destroyed"})));
}

Jelly Jellies::handle_of(const Record& record) {
  Jelly jelly;
  jelly.jellies_ = this;
  jelly.body_ = record.owner;
  return jelly;
}

Joint Jellies::pin(Body node, Body to) {
  if (to == Body{}) {
    if (!state_.ground.valid()) state_.ground = world().add_body({.type = BodyType::fixed});
    to = state_.ground;
  }
  return world().add_joint(RevoluteJointDef{.a = to, .b = node, .origin = node.precise_position()});
}

void Jellies::exempt(const Record& record, Joint pin) {
  const Results<Shape> shapes = pin.a().shapes();
  for (Index i = 0; i < size_of(record.skin); ++i) {
    const Patch& patch = record.skin[i];
    const PrecisePoint origin = patch.body.precise_position();
    const auto holds = [&](Shape shape) {
      return !shape.sensor() &&
             overlaps(shape.bounds_from(origin), patch.shape.bounds_from(origin)) &&
             separation_from(origin, shape, patch.shape).distance <
                 -record.anatomy->edges[i].radius / 4;
    };
    if (std::ranges::any_of(shapes, holds))
      state_.exemptions.push_back({pin, world().add_joint(FilterJointDef{pin.a(), patch.body})});
  }
}

// A restore to before its first soft body leaves it in the world, so then it must add nothing.
void Jellies::hash(Hasher& hasher) const {
  for (const Record& record : state_.records) {
    hasher.add(record.anatomy->digest);
    fields::hash_value(hasher, static_cast<const Parts&>(record));
  }
  if (state_.ground != Body{}) hasher.add(state_.ground.id());
  for (const Exemption& exemption : state_.exemptions) fields::hash_value(hasher, exemption);
  for (const Joint joint : state_.rescues) hasher.add(joint.id());
  for (const JellyEvent& event : state_.coming) fields::hash_value(hasher, event);
}

std::optional<Error> Jellies::snapshot(std::any& slot) const {
  keep(slot, state_);
  return std::nullopt;
}

void Jellies::restore(const std::any& slot) {
  if (const auto* kept = std::any_cast<Kept>(&slot)) {
    state_ = *kept;
  } else {
    state_ = {};
  }
  reindex();
}

void Jellies::archive(Archive& archive) {
  std::vector<Saved> saved;
  if (archive.loading()) restore({});
  saved.reserve(state_.records.size());
  for (const Record& record : state_.records)
    saved.push_back({record, record.anatomy->mesh, record.anatomy->density});
  archive(saved, static_cast<Shared&>(state_));
  if (!archive.loading()) return;
  for (Saved& one : saved) {
    std::optional anatomy = Anatomy::of(std::move(one.mesh), one.density);
    if (!anatomy) return archive.fail("a soft body's mesh does not hold together");
    Record record{std::move(one.parts), std::make_shared<const Anatomy>(std::move(*anatomy))};
    if (!archive.check(problem_with(record, world()))) return;
    std::vector<Body> own{record.owner};
    record.for_each_body([&](Body body) { own.push_back(body); });
    std::ranges::sort(own, {}, &Body::id);
    if (std::ranges::adjacent_find(own) != own.end() ||
        std::ranges::any_of(own, [&](Body body) { return find(body) != nullptr; }))
      return archive.fail("a body belongs to soft bodies twice");
    add(std::move(record));
  }
}

void Jelly::archive(Archive& archive) {
  archive(body_);
  if (archive.loading()) jellies_ = body_ != Body{} ? &Jellies::of(archive.world()) : nullptr;
}

}  // namespace jounce::softbody
