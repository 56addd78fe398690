module;
#include <SDL3/SDL.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <utility>
module jounce.sdl;

import :canvas;
import jounce.check;

namespace jounce::sdl {
namespace {

std::unique_ptr<media::Backend> open_canvas(const WindowDef& def) {
  Check("Window").also(validate(def)).enforce();
  return std::make_unique<Canvas>(def);
}

}  // namespace

std::optional<Error> validate(const WindowDef& def) {
  Check check("WindowDef");
  return check.count("width", def.width, 1, 16384).count("height", def.height, 1, 16384).error();
}

Window::Window(const WindowDef& def) : Screen(open_canvas(def)) {}

bool Window::on_screen() const { return sdl_window() != nullptr; }
SDL_Window* Window::sdl_window() const { return static_cast<Canvas&>(backend()).window(); }
SDL_Renderer* Window::sdl_renderer() const { return static_cast<Canvas&>(backend()).renderer(); }

void Window::save_png(const std::filesystem::path& file) {
  flush();
  const std::string name = utf8_of(file);
  const Pixels picture(SDL_RenderReadPixels(sdl_renderer(), nullptr));
  if (!picture || !SDL_SavePNG(picture.get(), name.c_str()))
    fail("Window::save_png: cannot write " + name);
}

float Window::present() {
  flush();
  SDL_RenderPresent(sdl_renderer());
  if (!on_screen()) return 1.0f / 60;
  const std::uint64_t now = SDL_GetTicksNS();
  return static_cast<float>(now - std::exchange(last_frame_, now).value_or(now)) / 1e9f;
}

}  // namespace jounce::sdl
