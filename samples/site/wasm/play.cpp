// The platformer's front end in a browser. src/play.ts is its page.
#include <memory>
#include <nlohmann/json.hpp>
#include <string>

import jounce;
import jounce.media;
import jounce.tiled;
import game;
import page;
import view;

namespace page {
namespace {

class Platformer final : public Sample {
 public:
  Platformer(media::Screen& screen, media::Input& input) : screen_(screen), input_(input) {}

  Json frame(float seconds) override {
    if (!run_) Error("No level has been chosen.").raise();
    run_->sitting.hud.prompts = prompts_;
    run_->sitting.frame(seconds);
    game::Game& game = run_->game;
    return {{"level", game.stage().map->path.stem().string()},
            {"coins", game.progress().score.coins},
            {"step", game.world().step_count()},
            {"hero", {{"x", game.hero().position().x}, {"y", game.hero().position().y}}}};
  }

  Json answer(const std::string& call, const Json& request) override {
    if (call == "begin") {
      run_ = std::make_unique<Run>(screen_, input_, request.at("level").get<std::string>());
    } else if (call == "prompts") {
      prompts_ = request.at("shown").get<bool>();
    } else {
      Error("The game has no call " + call).raise();
    }
    return nullptr;
  }

 private:
  struct Run {
    Run(media::Screen& screen, media::Input& input, const std::string& level)
        : game(GAME_FOLDER "/levels/" + level + ".tmx"), sitting(screen, input, game) {}

    game::Game game;
    game::Sitting sitting;
  };

  media::Screen& screen_;
  media::Input& input_;
  std::unique_ptr<Run> run_;
  bool prompts_ = true;
};

}  // namespace

std::unique_ptr<Sample> make_sample(media::Screen& screen, media::Input& input) {
  return std::make_unique<Platformer>(screen, input);
}

}  // namespace page
