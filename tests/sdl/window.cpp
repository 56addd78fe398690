// The window of jounce.sdl, checked by the pixels that come out.
#include <SDL3/SDL.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "test.hpp"

import jounce;
import jounce.sdl;

using namespace jounce;

namespace {

constexpr std::uint32_t black = 0, red = 0xff0000, green = 0x00ff00, blue = 0x0000ff,
                        white = 0xffffff;
using Quarters = std::array<std::uint32_t, 4>;
using Pixels = std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)>;

std::uint32_t color_at(const Pixels& pixels, int x, int y) {
  Color c;
  BOOST_REQUIRE(SDL_ReadSurfacePixel(pixels.get(), x, y, &c.r, &c.g, &c.b, &c.a));
  return std::uint32_t{c.r} << 16 | std::uint32_t{c.g} << 8 | c.b;
}

/// A screen of 100 by 100, with the world's origin in its middle, and an image of 16 by 16 that is
/// red and green above, and blue and white below.
struct Screen {
  Screen() {
    const Pixels made(SDL_CreateSurface(16, 16, SDL_PIXELFORMAT_XRGB8888), SDL_DestroySurface);
    for (int i = 0; i < 4; ++i) {
      const SDL_Rect quarter{i % 2 * 8, i / 2 * 8, 8, 8};
      SDL_FillSurfaceRect(made.get(), &quarter, Quarters{red, green, blue, white}[i]);
    }
    BOOST_REQUIRE(SDL_SavePNG(made.get(), "quarters é.png"));
    image = window.load_image("quarters é.png");
    begin();
  }

  void begin(Vec2 center = {}, bool y_down = false) {
    window.begin({center, 10, window.size(), y_down}, Color::hex(black));
  }
  Pixels pixels() {
    window.flush();
    return {SDL_RenderReadPixels(window.sdl_renderer(), nullptr), SDL_DestroySurface};
  }
  std::uint32_t at(int x, int y) { return color_at(pixels(), x, y); }
  Quarters quarters() { return {at(40, 40), at(60, 40), at(40, 60), at(60, 60)}; }
  /// The box around all that is not black.
  Aabb drawn() {
    const Pixels all = pixels();
    Aabb box{{100, 100}, {0, 0}};
    for (int i = 0; i < 100 * 100; ++i) {
      const int row = i / 100;
      const Vec2 corner{static_cast<float>(i % 100), static_cast<float>(row)};
      if (color_at(all, i % 100, row) != black) box = merge(box, {corner, corner + Vec2{1, 1}});
    }
    return box;
  }
  void square(std::uint32_t color) {
    window.fill(Points{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}, Color::hex(color));
  }

  sdl::Window window{{.width = 100, .height = 100, .offscreen = true}};
  sdl::Image image;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(windows, Screen)

BOOST_AUTO_TEST_CASE(a_sprite_is_upright_and_turns_as_a_body_does) {
  const auto shown = [&](bool y_down, sdl::SpriteDef def) {
    begin({}, y_down);
    def.size = {4, 4};
    window.draw({image}, def);
    return quarters();
  };
  BOOST_CHECK((shown(false, {}) == Quarters{red, green, blue, white}));
  BOOST_CHECK((shown(true, {}) == Quarters{red, green, blue, white}));
  BOOST_CHECK((shown(false, {.angle = pi / 2}) == Quarters{green, white, red, blue}));
  BOOST_CHECK((shown(true, {.angle = pi / 2}) == Quarters{blue, red, white, green}));
  BOOST_CHECK((shown(true, {.flip_x = true}) == Quarters{green, red, white, blue}));
  BOOST_CHECK((shown(true, {.flip_y = true}) == Quarters{blue, white, red, green}));
  BOOST_CHECK(
      (shown(true, {.angle = pi / 2, .flip_x = true}) == Quarters{white, green, blue, red}));
  BOOST_CHECK((shown(true, {.tint = Color::hex(red)}) == Quarters{red, black, black, red}));
}

BOOST_AUTO_TEST_CASE(a_sprite_lies_about_its_pivot) {
  window.draw({image}, {.position = {1, 2}, .size = {3, 2}, .pivot = {0, 1}});
  BOOST_CHECK((drawn() == Aabb{{60, 10}, {90, 30}}));
  window.begin({{}, 1, window.size()}, Color::hex(black));
  window.draw({image}, {});
  BOOST_CHECK((drawn() == Aabb{{42, 42}, {58, 58}}));
}

BOOST_AUTO_TEST_CASE(sprites_side_by_side_leave_no_crack_at_any_zoom) {
  const sdl::Sprite tile = sdl::SpriteSheet{image, {8, 8}}.frame(3);
  for (const float zoom : {7.3f, 10.0f, 13.77f}) {
    window.begin({{0.137f, 0}, zoom, window.size()}, Color::hex(black));
    for (int i = -8; i <= 8; ++i) window.draw(tile, {{static_cast<float>(i), 0}, {1, 1}});
    const Pixels all = pixels();
    for (int x = 0; x < 100; ++x) BOOST_REQUIRE_EQUAL(color_at(all, x, 50), white);
  }
}

BOOST_AUTO_TEST_CASE(edges_halfway_between_pixels_leave_no_crack) {
  const sdl::Sprite tile = sdl::SpriteSheet{image, {8, 8}}.frame(3);
  // As when a camera that shows 18 tiles stops at a level's left end.
  for (int height = 100; height < 200; ++height) {
    const float zoom = static_cast<float>(height) / 18;
    window.begin({{50 / zoom, 0}, zoom, window.size()}, Color::hex(black));
    for (int i = 0; i < 18; ++i) window.draw(tile, {{static_cast<float>(i) + 0.5f, 0}, {1, 1}});
    const Pixels all = pixels();
    for (int x = 0; x < 100; ++x) BOOST_REQUIRE_EQUAL(color_at(all, x, 50), white);
  }
}

BOOST_AUTO_TEST_CASE(a_sheet_counts_along_its_rows) {
  const sdl::SpriteSheet sheet{image, {4, 6}, 1, 1};
  BOOST_CHECK((sheet.frame(4).source == Aabb{{6, 8}, {10, 14}}));
  CHECK_REFUSED("index is 6", sheet.frame(6));
  CHECK_REFUSED("frame_size.x is 17", sdl::SpriteSheet{image, {17, 4}}.frame(0));
}

BOOST_AUTO_TEST_CASE(a_transparent_colour_is_left_out) {
  square(blue);
  window.draw({window.load_image("quarters é.png", {.transparent = Color::hex(red)})},
              {.size = {4, 4}});
  BOOST_CHECK_EQUAL(at(44, 44), blue);
  BOOST_CHECK_EQUAL(at(56, 44), green);
}

BOOST_AUTO_TEST_CASE(layers_pile_by_order_and_then_by_time) {
  window.set_layer({.order = 2});
  square(red);
  square(green);
  window.set_layer({.order = 1});
  window.draw({image}, {.size = {6, 6}});
  BOOST_CHECK_EQUAL(at(45, 55), green);
  BOOST_CHECK_EQUAL(at(25, 75), blue);
}

BOOST_AUTO_TEST_CASE(layers_scroll_by_their_parallax_and_a_hud_does_not) {
  const auto center_on = [&](const sdl::Layer& layer, Vec2 position) {
    begin({2, 2});
    window.set_layer(layer);
    window.draw({image}, {.position = position, .size = {2, 2}});
    return drawn().center();
  };
  BOOST_CHECK((center_on({}, {}) == Vec2{30, 70}));
  BOOST_CHECK((center_on({.parallax = {0.5f, 0}}, {}) == Vec2{40, 50}));
  BOOST_CHECK((center_on({.parallax = {0.5f, 0}, .parallax_origin = {2, 2}}, {}) == Vec2{30, 70}));
  BOOST_CHECK((center_on({.screen_height = 20}, {4, 2}) == Vec2{20, 10}));
}

BOOST_AUTO_TEST_CASE(text_has_its_size_its_width_and_its_alignment) {
  const float width = sdl::text_width("HE", 30);
  for (const auto& [align, left] : {std::pair{sdl::Align::left, 50.0f},
                                    {sdl::Align::center, 50 - width / 2},
                                    {sdl::Align::right, 50 - width}}) {
    begin();
    window.write("HE", {.size = 3, .align = align});
    const Aabb box = drawn();
    CHECK_NEAR(box.min.x, left, 1.5);
    CHECK_NEAR(box.size().x, width, 2.5);
    CHECK_NEAR(box.size().y, 30, 2);
    CHECK_NEAR(box.center().y, 50, 1);
  }
  BOOST_CHECK_EQUAL(sdl::text_width("é", 10), sdl::text_width("世", 10));
  BOOST_CHECK_EQUAL(sdl::text_width("11", 10), sdl::text_width("80", 10));
}

BOOST_AUTO_TEST_CASE(every_letter_has_a_picture) {
  for (char letter = '!'; letter <= '~'; ++letter) {
    begin();
    window.write({&letter, 1}, {.align = sdl::Align::center, .outline = Color::hex(red)});
    begin();
    window.write({&letter, 1}, {.size = 2, .align = sdl::Align::center});
    BOOST_CHECK_MESSAGE(drawn().size().x > 1 && drawn().size().x < 30, letter);
  }
}

BOOST_AUTO_TEST_CASE(it_draws_a_world_and_saves_the_picture) {
  World world;
  world.add_body({.position = {2, 2}}).add_shape(Box{.size = {2, 2}});
  draw(world, window, {.color_of = [](Shape) { return Color::hex(green); }});
  window.save_png("saved.png");
  const Pixels saved(SDL_LoadPNG("saved.png"), SDL_DestroySurface);
  BOOST_CHECK_GT(color_at(saved, 70, 30) & green, 0x6000u);
  BOOST_CHECK_EQUAL(color_at(saved, 30, 70), black);
  BOOST_CHECK(!window.on_screen());
  BOOST_CHECK_EQUAL(window.present(), 1.0f / 60);
}

BOOST_AUTO_TEST_CASE(misuse_is_refused_by_name) {
  CHECK_REFUSED("width is 0", sdl::Window({.width = 0}));
  CHECK_REFUSED("cannot read no-such.png", window.load_image("no-such.png"));
  CHECK_REFUSED("cannot write no/such.png", window.save_png("no/such.png"));
  CHECK_REFUSED("not loaded by this screen", window.draw({}, {}));
  CHECK_REFUSED("not within its image", window.draw({image, Aabb{{8, 8}, {17, 16}}}, {}));
  CHECK_REFUSED("position", window.draw({image}, {.position = {not_a_number, 0}}));
  CHECK_REFUSED("size is 0", window.write("a", {.size = 0}));
  CHECK_REFUSED("screen_height is -1", window.set_layer({.screen_height = -1}));
  // An image may outlive its window, and no other will take it.
  image = sdl::Window({.offscreen = true}).load_image("quarters é.png");
  CHECK_REFUSED("not loaded by this screen", window.draw({image}, {}));
}

BOOST_AUTO_TEST_CASE(an_image_from_memory_is_drawn_before_and_after_a_device_reset) {
  std::size_t size = 0;
  const std::unique_ptr<void, void (*)(void*)> file(SDL_LoadFile("quarters é.png", &size),
                                                    SDL_free);
  const std::span bytes(static_cast<const std::byte*>(file.get()), size);
  CHECK_REFUSED("cannot read an image in memory", window.decode_image(bytes.first(9)));
  image = window.decode_image(bytes, {.smooth = false});
  const sdl::Input input;  // starts SDL's events
  for (int round = 0; round < 2; ++round) {
    begin();
    window.draw({image}, {.size = {4, 4}});
    BOOST_CHECK(quarters() == Quarters({red, green, blue, white}));
    SDL_Event reset{};
    reset.type = SDL_EVENT_RENDER_DEVICE_RESET;
    SDL_PushEvent(&reset);
  }
}

BOOST_AUTO_TEST_CASE(video_that_was_asked_for_and_fails_is_an_error) {
  SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "no_such_driver", SDL_HINT_OVERRIDE);
  CHECK_REFUSED("cannot start video: no_such_driver", sdl::Window());
  BOOST_CHECK(!sdl::Window({.offscreen = true}).on_screen());
  SDL_ResetHint(SDL_HINT_VIDEO_DRIVER);
}

BOOST_AUTO_TEST_SUITE_END()
