// The testbed's front end in a browser. src/testbed.ts is its page.
#include <cstddef>
#include <cstdint>
#include <memory>
#include <nlohmann/json.hpp>
#include <range/v3/view/take.hpp>
#include <source_location>
#include <string>
#include <utility>
#include <vector>

import jounce;
import jounce.media;
import bed;
import page;
import scenes;
import timeline;

namespace page {
namespace {

using samples::Overlay;
using samples::overlays;

Vec2 pixel_of(const Json& request) {
  return {request.at("x").get<float>(), request.at("y").get<float>()};
}

Json describe(const ScriptInfo& script) {
  std::vector<Json> stack;
  stack.reserve(script.stack.size());
  for (const std::source_location& where : script.stack) {
    stack.push_back({{"place", samples::place_of(where)},
                     {"file", where.file_name()},
                     {"line", where.line()},
                     {"signature", where.function_name()}});
  }
  return {{"owner", samples::owner_of(script)},
          {"depth", script.depth},
          {"waitingFor", std::string(script.waiting_for)},
          {"stepsLeft", script.steps_left},
          {"paused", script.paused},
          {"stack", stack}};
}

class Testbed final : public Sample {
 public:
  Testbed(media::Screen& screen, media::Input& input)
      : screen_(screen), bed_("shapes", screen, input), size_(screen.size()) {}

  Json frame(float seconds) override {
    if (std::exchange(size_, screen_.size()) != screen_.size()) bed_.fit();
    bed_.advance(seconds);
    bed_.draw();
    const World& world = *bed_.world;
    const Statistics statistics = world.statistics();
    return {{"step", world.step_count()},
            {"first", bed_.timeline.first_step()},
            {"last", bed_.timeline.last_step()},
            {"paused", world.paused()},
            {"problem", bed_.problem},
            {"refusal", bed_.refusal},
            {"settings", settings()},
            {"figures",
             {{"bodies", statistics.bodies},
              {"awake", statistics.awake},
              {"joints", statistics.joints},
              {"contacts", statistics.contacts},
              {"islands", statistics.islands}}},
            {"stepSeconds", mean_step_time()}};
  }

  void typed(media::Key key) override { bed_.type(key); }

  Json answer(const std::string& call, const Json& request) override {
    if (call == "catalog") return catalog();
    if (call == "scripts") return scripts(request.at("most").get<std::ptrdiff_t>());
    if (call == "grab") return bed_.grab();
    act(call, request);
    return nullptr;
  }

 private:
  void act(const std::string& call, const Json& request) {
    if (call == "load") return bed_.load(request.at("scene").get<std::size_t>());
    if (call == "fit") return bed_.fit();
    if (call == "pause") return bed_.world->set_paused(request.at("paused").get<bool>());
    if (call == "step") return bed_.step(1);
    if (call == "scrub") return bed_.scrub(request.at("step").get<std::uint64_t>());
    if (call == "point") return bed_.point(pixel_of(request));
    if (call == "release") return bed_.release();
    if (call == "drop") return bed_.drop();
    if (call == "aim") return bed_.aim(request.at("on").get<bool>());
    if (call == "pan") return bed_.pan(pixel_of(request));
    if (call == "zoom") return bed_.zoom(pixel_of(request), request.at("factor").get<float>());
    if (call == "configure") return configure(request.at("settings"));
    if (call != "overlay") Error("The testbed has no call " + call).raise();
    bed_.options.*overlays.at(request.at("overlay").get<std::size_t>()).shown =
        request.at("shown").get<bool>();
  }

  [[nodiscard]] Json catalog() const {
    Json all;
    for (const scenes::Scene& scene : bed_.catalog)
      all["scenes"].push_back({{"name", scene.name}, {"about", scene.about}});
    for (const Overlay& overlay : overlays)
      all["overlays"].push_back({{"name", overlay.name}, {"shown", bed_.options.*overlay.shown}});
    return all;
  }

  [[nodiscard]] Json scripts(std::ptrdiff_t most) const {
    const std::vector<ScriptInfo> all = list_scripts(*bed_.world);
    std::vector<Json> listed;
    for (const ScriptInfo& script : all | ranges::views::take(most))
      listed.push_back(describe(script));
    return {{"count", all.size()}, {"listed", listed}};
  }

  [[nodiscard]] Json settings() const {
    const WorldDef def = bed_.world->settings();
    return {{"gravity", def.gravity.y},     {"stepRate", def.step_rate},
            {"substeps", def.substeps},     {"sleep", def.allow_sleep},
            {"continuous", def.continuous}, {"speed", bed_.world->time_scale()}};
  }

  /// Whatever `changes` lacks stays as it is.
  void configure(const Json& changes) {
    World& world = *bed_.world;
    WorldDef def = world.settings();
    def.gravity.y = changes.value("gravity", def.gravity.y);
    def.step_rate = changes.value("stepRate", def.step_rate);
    def.substeps = changes.value("substeps", def.substeps);
    def.allow_sleep = changes.value("sleep", def.allow_sleep);
    def.continuous = changes.value("continuous", def.continuous);
    world.set_settings(def);
    world.set_time_scale(changes.value("speed", world.time_scale()));
  }

  /// A browser's clock is too coarse to time one step.
  [[nodiscard]] float mean_step_time() const {
    float sum = 0;
    for (const PhaseTimes& times : bed_.history) sum += times.total();
    return bed_.history.empty() ? 0 : sum / static_cast<float>(bed_.history.size());
  }

  media::Screen& screen_;
  samples::Bed bed_;
  Vec2 size_;
};

}  // namespace

std::unique_ptr<Sample> make_sample(media::Screen& screen, media::Input& input) {
  return std::make_unique<Testbed>(screen, input);
}

}  // namespace page
