// The code of docs/recipes/ragdoll.md: a figure is shoved down the stairs, and comes to rest.
#include <algorithm>
#include <array>
#include <cstddef>

import jounce;
import picture;
using namespace jounce;
using picture::expect;

struct Bone {
  int parent;     // its place in the table, or -1
  Vec2 from, to;  // in heights, from the feet; it is hinged to its parent at `from`
  float radius;   // in heights
  float cw, ccw;  // how far it can turn clockwise and anticlockwise, in degrees
};

// In mid-stride, facing +x.
constexpr std::array<Bone, 11> skeleton{{
    {-1, {0, 0.53f}, {0, 0.62f}, 0.06f, 0, 0},               // hips
    {0, {0, 0.64f}, {0, 0.78f}, 0.065f, 45, 20},             // chest
    {1, {0, 0.89f}, {0, 0.94f}, 0.06f, 40, 30},              // head
    {0, {0, 0.5f}, {0.1f, 0.29f}, 0.045f, 45, 85},           // front thigh
    {3, {0.1f, 0.29f}, {0.1f, 0.04f}, 0.035f, 105, 25},      // and shin
    {0, {0, 0.5f}, {-0.04f, 0.27f}, 0.045f, 10, 120},        // back thigh
    {5, {-0.04f, 0.27f}, {-0.17f, 0.05f}, 0.035f, 110, 20},  // and shin
    {1, {0, 0.79f}, {0.08f, 0.64f}, 0.03f, 80, 140},         // front arm
    {7, {0.08f, 0.64f}, {0.25f, 0.6f}, 0.025f, 45, 90},      // and forearm
    {1, {0, 0.79f}, {-0.1f, 0.65f}, 0.03f, 20, 200},         // back arm
    {9, {-0.1f, 0.65f}, {-0.12f, 0.47f}, 0.025f, 25, 110},   // and forearm
}};

struct RagdollDef {
  Vec2 feet{};
  float height = 1.8f;
  float density = 100;  // kg/m^2, which makes about 70 kg
  float tone = 0.2f;    // the share of a limb's weight that its joint can hold out level
  int group = -1;       // below 0, and another for each doll
};

using Ragdoll = std::array<Body, skeleton.size()>;

Ragdoll add_ragdoll(World& world, const RagdollDef& def) {
  Ragdoll parts;
  for (std::size_t i = 0; i < skeleton.size(); ++i) {
    const Bone& bone = skeleton[i];
    const Vec2 from = def.feet + bone.from * def.height;
    const Vec2 along = (bone.to - bone.from) * def.height;
    parts[i] = world.add_body({.position = from + along / 2});
    parts[i].add_shape(Capsule{.length = length(along),
                               .radius = bone.radius * def.height,
                               .angle = reproducible::atan2(along.y, along.x)},
                       {.density = def.density, .filter = {.group = def.group}});
    if (bone.parent < 0) continue;

    const float to_hold_level = parts[i].mass() * length(world.gravity()) * length(along) / 2;
    world.add_joint(RevoluteJointDef{
        .a = parts[bone.parent],
        .b = parts[i],
        .anchor = from,
        .limit = Limit{-radians(bone.cw), radians(bone.ccw)},
        .motor = Motor{.speed = 0, .max_force = def.tone * to_hold_level},
    });
  }
  return parts;
}

void add_stairs(World& world) {
  const Body stairs = world.add_body({.type = BodyType::fixed});
  stairs.add_shape(Box{.size = {40, 1}, .center = {0, -0.5f}});
  for (int i = 0; i < 7; ++i) {
    const auto n = static_cast<float>(i);
    stairs.add_shape(Box{.size = {8, 0.3f}, .center = {-1.6f - 0.4f * n, 0.15f + 0.3f * n}});
  }
}

int main(int argc, char** argv) {
  picture::Picture sheet(340);
  picture::Panel& panel =
      sheet.panel({{-2, -0.3f}, {5.5f, 4.3f}}, "three poses on the way, and at rest");
  World world;
  add_stairs(world);

  const Ragdoll doll = add_ragdoll(world, {.feet = {-0.6f, 2.1f}});
  for (const Body part : doll) part.set_velocity({2.5f, 0});  // as it was running
  const Body chest = doll[1];
  chest.apply_impulse({70, 20}, chest.position());  // the blow, in N s

  float widest_gap = 0;
  for (int step = 0; step < 600; ++step) {
    if (step == 0 || step == 24 || step == 44) panel.ghost(world);
    world.step();
    for (const Joint joint : world.joints()) widest_gap = std::max(widest_gap, joint.translation());
  }

  panel.arrow({-1.6f, 3.35f}, {-0.85f, 3.5f}, picture::red);
  panel.label({-1.4f, 3.65f}, "blow", picture::red);
  panel.draw(world, {.palette = {.sleeping = picture::orange}});
  expect(chest.position().y < 1, "the doll fell down the stairs");
  expect(chest.sleeping(), "the doll came to rest");
  expect(widest_gap < 0.03f, "the doll held together");
  for (const Joint joint : world.joints()) {
    const Limit limit = *joint.limit();
    expect(joint.angle() > limit.lower - 0.15f && joint.angle() < limit.upper + 0.15f,
           "each joint is within its limits");
  }
  sheet.write(argc, argv, "ragdoll.svg");
}
