module;
#include <cstdint>
#include <exception>
#include <memory>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
module page;

import jounce.media;

namespace page {
namespace {

/// The page's keys, gamepads and buttons. It sends their changes with each frame.
class Input final : public media::Input {
 public:
  Input() : media::Input({}) {}

  void poll(const Json& changes, Sample& sample) {
    begin_poll();
    for (const Json& change : changes) {
      if (change.contains("key")) {
        const auto key = change.at("key").get<media::Key>();
        const bool is_down = change.at("down").get<bool>();
        set_key(key, is_down);
        if (is_down) sample.typed(key);
      } else {
        set_pad(change.at("gamepad").get<std::uint32_t>(), change.at("pad").get<media::Pad>(),
                change.at("travel").get<float>());
      }
    }
    end_poll();
  }
};

class Program {
 public:
  explicit Program(const Json& request) : screen_(std::make_unique<Picture>(request.at("images"))) {
    picture().resize(request.at("display"));
    sample_ = make_sample(screen_, input_);
  }

  Json answer(const std::string& call, const Json& request) {
    if (call != "frame") return sample_->answer(call, request);
    picture().resize(request.at("display"));
    input_.poll(request.at("changes"), *sample_);
    const Json status = sample_->frame(request.at("seconds").get<float>());
    screen_.flush();
    return {{"status", status}, {"picture", picture().hand_over()}};
  }

 private:
  Picture& picture() { return static_cast<Picture&>(screen_.backend()); }

  media::Screen screen_;
  Input input_;
  std::unique_ptr<Sample> sample_;
};

Json answer(const Json& request) {
  static std::optional<Program> program;
  const auto call = request.at("call").get<std::string>();
  if (call != "start") return program.value().answer(call, request);
  program.emplace(request);
  return nullptr;
}

}  // namespace

/// Gives `{"value": ...}` or `{"error": "..."}`, which lasts until the next call.
extern "C" const char* page_call(const char* request) {
  static std::string reply;
  try {
    reply = Json{{"value", answer(Json::parse(request))}}.dump();
  } catch (const std::exception& error) {
    reply = Json{{"error", error.what()}}.dump(-1, ' ', false, Json::error_handler_t::replace);
  }
  return reply.c_str();
}

}  // namespace page
