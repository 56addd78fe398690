// Turns the events of a soft body's many bodies into those of the whole.
module;
#include <algorithm>
#include <array>
#include <coroutine>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>
module jounce.softbody;

import :anatomy;
import :jellies;

namespace jounce::softbody {
namespace {

/// Seconds after a part of the skin has landed, in which the next is of the same impact.
constexpr float impact_time = 0.1f;

std::pair<bool, std::uint64_t> order_of(const Touch& touch) {
  return {touch.sensor, touch.other.id()};
}

}  // namespace

Body Jellies::whole_of(Body body) {
  const Record* record = find(body);
  return record != nullptr ? record->owner : body;
}

void Jellies::report_touches(Record& record) {
  std::vector<Touch> now;
  for (const Patch& patch : record.skin) {
    for (const Contact& contact : patch.body.contacts()) {
      if (const Body other = whole_of(contact.other); other != record.owner) now.push_back({other});
    }
    for (const Shape sensor : patch.shape.overlaps())
      now.push_back({whole_of(sensor.body()), true});
  }
  std::ranges::sort(now, {}, order_of);
  now.erase(std::ranges::unique(now, {}, order_of).begin(), now.end());

  const Jelly jelly = handle_of(record);
  for (const Touch& was : record.touches) {
    if (std::ranges::binary_search(now, order_of(was), {}, order_of)) continue;
    state_.coming.push_back(was.sensor ? JellyEvent(Exited{jelly, was.other})
                                       : JellyEvent(Parted{jelly, was.other}));
  }
  for (const Touch& is : now) {
    if (std::ranges::binary_search(record.touches, order_of(is), {}, order_of)) continue;
    state_.coming.push_back(is.sensor ? JellyEvent(Entered{jelly, is.other})
                                      : JellyEvent(Touched{jelly, is.other}));
  }
  record.touches = std::move(now);
}

/// The fastest of an impact's first step stands for it.
void Jellies::report_hits() {
  const std::uint64_t step = world().step_count();
  const auto memory = static_cast<std::uint64_t>(impact_time * world().settings().step_rate) + 1;
  for (Record& record : state_.records)
    std::erase_if(record.blows, [&](const Blow& blow) { return step - blow.step > memory; });

  std::vector<Struck> struck;
  for (const Hit& hit : world().events<Hit>()) {
    for (const auto& [own, other, sign] :
         {std::tuple(hit.a, hit.b, -1.0f), std::tuple(hit.b, hit.a, 1.0f)}) {
      const Record* record = find(own);
      if (record != nullptr && record != find(other))
        struck.push_back({handle_of(*record), whole_of(other), hit.point, hit.normal * sign,
                          hit.speed, hit.precise_point});
    }
  }
  std::ranges::stable_sort(struck, {}, [](const Struck& one) { return -one.speed; });
  for (const Struck& one : struck) {
    std::vector<Blow>& blows = find(one.jelly.body())->blows;
    if (const auto known = std::ranges::find(blows, one.other, &Blow::other);
        known != blows.end()) {
      known->step = step;
    } else {
      blows.push_back({one.other, step});
      state_.coming.emplace_back(one);
    }
  }
}

void Jellies::report() {
  const auto note = [&](Body one, Body two) {
    for (Record* record : {find(one), find(two)}) {
      if (record != nullptr) record->recount = true;
    }
  };
  for (const Event& event : world().events()) {
    if (const auto* began = std::get_if<ContactBegan>(&event)) note(began->a, began->b);
    if (const auto* ended = std::get_if<ContactEnded>(&event)) note(ended->a, ended->b);
    if (const auto* in = std::get_if<SensorBegan>(&event)) note(in->visitor, {});
    if (const auto* out = std::get_if<SensorEnded>(&event)) note(out->visitor, {});
  }
  for (Record& record : state_.records) {
    if (std::exchange(record.recount, false) && record.intact()) report_touches(record);
  }
  report_hits();
  for (Record& record : state_.records) {
    if (record.sleeping() == record.asleep) continue;
    record.asleep = !record.asleep;
    state_.coming.push_back(record.asleep ? JellyEvent(Slept{handle_of(record)})
                                          : JellyEvent(Woke{handle_of(record)}));
    if (!record.asleep) continue;
    for (Node& node : record.nodes) node.velocity = {};
    for (Patch& patch : record.skin) patch.spin = 0;
  }

  std::swap(state_.events, state_.coming);
  state_.coming.clear();
  for (const JellyEvent& event : state_.events) {
    std::visit(
        [](const auto& one) {
          if (one.jelly.body().valid()) emit(one.jelly, one);
        },
        event);
  }
}

std::span<const JellyEvent> events(const World& world) {
  const Jellies* jellies = Jellies::in(world);
  return jellies != nullptr ? jellies->events() : std::span<const JellyEvent>();
}

Script<> asleep(Jelly jelly) {
  return [](Jelly awaited) -> Resumable<void, 1> {
    if (!scripting::once([&] { return awaited.sleeping(); })) co_await received<Slept>(awaited);
  }(jelly);
}

Script<> awake(Jelly jelly) {
  return [](Jelly awaited) -> Resumable<void, 1> {
    if (scripting::once([&] { return awaited.sleeping(); })) co_await received<Woke>(awaited);
  }(jelly);
}

}  // namespace jounce::softbody
