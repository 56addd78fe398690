// The slingshot game's front end in a browser. src/slingshot.ts is its page.
#include <array>
#include <cstddef>
#include <memory>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

import jounce;
import jounce.media;
import page;
import slingshot;

namespace page {
namespace {

class Slingshot final : public Sample {
 public:
  Slingshot(media::Screen& screen, media::Input& input) : screen_(screen), input_(input) {
    begin(0);
  }

  Json frame(float seconds) override {
    sitting_->prompts = prompts_;
    sitting_->frame(seconds);
    constexpr std::array modes{"aiming", "reloading", "won", "lost"};
    const slingshot::Progress& progress = *sitting_->game.progress;
    return {{"level", progress.level},
            {"score", progress.score},
            {"shots", progress.shots},
            {"embers", progress.embers},
            {"mode", modes.at(static_cast<std::size_t>(progress.mode))},
            {"step", sitting_->game.world.step_count()}};
  }

  Json answer(const std::string& call, const Json& request) override {
    if (call != "levels") {
      act(call, request);
      return nullptr;
    }
    Json all;
    for (const slingshot::Level& level : slingshot::levels()) {
      Json& entry = all.emplace_back(Json{{"name", level.name}});
      for (const Vec2 pull : level.solution) entry["solution"].push_back({pull.x, pull.y});
    }
    return all;
  }

 private:
  void begin(int level) { sitting_ = std::make_unique<slingshot::Sitting>(screen_, input_, level); }

  void act(const std::string& call, const Json& request) {
    const auto pixel = [&] { return Vec2{request.at("x"), request.at("y")}; };
    if (call == "begin") return begin(request.at("level").get<int>());
    if (call == "restart") return sitting_->game.restart();
    if (call == "press") return sitting_->press(pixel());
    if (call == "move") return sitting_->move(pixel());
    if (call == "release") return sitting_->release();
    if (call == "cancel") return sitting_->cancel();
    if (call != "prompts") Error("The game has no call " + call).raise();
    prompts_ = request.at("shown").get<bool>();
  }

  media::Screen& screen_;
  media::Input& input_;
  std::unique_ptr<slingshot::Sitting> sitting_;
  bool prompts_ = true;
};

}  // namespace

std::unique_ptr<Sample> make_sample(media::Screen& screen, media::Input& input) {
  return std::make_unique<Slingshot>(screen, input);
}

}  // namespace page
