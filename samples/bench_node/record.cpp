// Prints one of the measured scenes for JavaScript to play: a line of JSON for each call that it
// makes on its stage, and last the hash that it ends with. With no arguments, prints their names.
//
//     record_scenes NAME SIZE [STEPS]
#include <algorithm>
#include <cstdio>
#include <format>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

import jounce;
import scenes;

namespace {
using namespace scenes;

// As a double, since that is what JavaScript reads.
std::string json(float value) { return std::format("{}", double{value}); }
std::string json(Vec2 v) { return std::format(R"({{"x":{},"y":{}}})", json(v.x), json(v.y)); }

std::string json(const Points& points) {
  std::string items;
  for (const Vec2 point : points) items += (items.empty() ? "" : ",") + json(point);
  return "[" + items + "]";
}

std::string json(const Material& m) {
  return std::format(R"({{"friction":{},"restitution":{}}})", json(m.friction),
                     json(m.restitution));
}
std::string json(const Spring& s) {
  return std::format(R"({{"hertz":{},"dampingRatio":{}}})", json(s.hertz), json(s.damping_ratio));
}
std::string json(const Limit& l) {
  return std::format(R"({{"lower":{},"upper":{}}})", json(l.lower), json(l.upper));
}
std::string json(const Motor& m) {
  return std::format(R"({{"speed":{},"maxForce":{}}})", json(m.speed), json(m.max_force));
}
template <class T>
std::string json(const std::optional<T>& value) {
  return value ? json(*value) : "null";
}

std::string fields(const Circle& c) {
  return std::format(R"("type":"circle","radius":{},"center":{})", json(c.radius), json(c.center));
}
std::string fields(const Box& b) {
  return std::format(R"("type":"box","size":{},"center":{},"angle":{},"radius":{})", json(b.size),
                     json(b.center), json(b.angle), json(b.radius));
}
std::string fields(const Triangle& t) {
  return std::format(R"("type":"triangle","a":{},"b":{},"c":{})", json(t.a), json(t.b), json(t.c));
}
std::string fields(const Polygon& p) {
  return std::format(R"("type":"polygon","points":{})", json(p.points));
}
std::string fields(const Capsule& c) {
  return std::format(R"("type":"capsule","length":{},"radius":{},"center":{},"angle":{})",
                     json(c.length), json(c.radius), json(c.center), json(c.angle));
}
std::string fields(const Segment& s) {
  return std::format(R"("type":"segment","from":{},"to":{})", json(s.from), json(s.to));
}

void print(std::string_view call, const std::string& arguments) {
  std::puts(std::format(R"(["{}",{}])", call, arguments).c_str());
}

/// It notes only what the standard scenes use. If they come to use more, the hashes will differ.
class RecordingStage final : public JounceStage {
 public:
  using JounceStage::JounceStage;

  int add_body(const BodyDef& def) override {
    const char* type = def.type == BodyType::dynamic ? "dynamic" : "kinematic";
    print(
        "addBody",
        std::format(R"({{"type":"{}","position":{},"velocity":{},"angularVelocity":{},)"
                    R"("allowSleep":{},"sleeping":{}}})",
                    def.type == BodyType::fixed ? "fixed" : type, json(def.position),
                    json(def.velocity), json(def.angular_velocity), def.allow_sleep, def.sleeping));
    return JounceStage::add_body(def);
  }
  void add_shape(int body, const Geometry& geometry, const ShapeDef& def) override {
    print("addShape",
          std::format(R"({},{{{}}},{{"density":{},"material":{},)"
                      R"("filter":{{"category":{},"mask":{},"group":{}}}}})",
                      body, std::visit([](const auto& one) { return fields(one); }, geometry),
                      json(def.density), json(def.material), def.filter.category,
                      static_cast<long long>(def.filter.mask), def.filter.group));
    JounceStage::add_shape(body, geometry, def);
  }
  void add_loop(int body, const Points& points, const Material& material) override {
    print("addLoop", std::format("{},{},{}", body, json(points), json(material)));
    JounceStage::add_loop(body, points, material);
  }
  void add_hinge(const Hinge& h) override {
    print("addHinge",
          std::format(R"({},{},{{"anchor":{},"spring":{},"limit":{},"motor":{}}})", h.a, h.b,
                      json(h.anchor), json(h.spring), json(h.limit), json(h.motor)));
    JounceStage::add_hinge(h);
  }
  void destroy(int body) override {
    print("destroy", std::to_string(body));
    JounceStage::destroy(body);
  }
  void move_to(int body, Vec2 position) override {
    print("moveTo", std::format("{},{}", body, json(position)));
    JounceStage::move_to(body, position);
  }
  void step() override {
    std::puts(R"(["step"])");
    JounceStage::step();
  }
};

void record(const SpeedScene& scene, float size, int steps) {
  World world(scene.world);
  RecordingStage stage(world);
  print("world", std::format(R"({{"gravity":{},"allowSleep":{}}})", json(world.gravity()),
                             scene.world.allow_sleep));
  const Director direct = scene.build(stage, size);
  for (int step = 0; step < steps; ++step) {
    if (direct) direct(stage, step);
    stage.step();
  }
  print("hash", std::format(R"("{}")", world.state_hash()));
}

}  // namespace

int main(int count, char** words) {
  const std::vector<std::string> arguments(words + 1, words + count);
  const std::vector<SpeedScene> all = standard_scenes();
  if (arguments.empty()) {
    for (const SpeedScene& scene : all) std::puts(std::string(scene.name).c_str());
    return 0;
  }
  const auto scene = std::ranges::find(all, arguments[0], &SpeedScene::name);
  if (scene == all.end() || arguments.size() < 2) {
    std::fputs("Usage: record_scenes [NAME SIZE [STEPS]]\n", stderr);
    return 2;
  }
  record(*scene, std::stof(arguments[1]),
         arguments.size() > 2 ? std::stoi(arguments[2]) : scene->steps);
}
