// What a `Screen` needs from a system.
module;
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
export module jounce.media:backend;

import jounce.draw;

export namespace jounce::media {

/// How an image is loaded.
struct ImageDef {
  bool smooth = true;  ///< Blends its pixels when it is scaled. Turn it off for pixel art.
  std::optional<Color> transparent{};  ///< Pixels of this colour are left out.
};

/// A back end derives from this, to keep an image in its own way. It may outlive the back end.
struct Texture {
  virtual ~Texture() = default;

  Vec2 size{};  ///< In the image's pixels.
  /// Scaled, it would take in a sliver of a sheet's next frame, so each frame is trimmed.
  bool bleeds = false;
};

/// A part of a texture, and where it goes on the screen before it is turned.
struct Stamp {
  Aabb source{};  ///< In the texture's pixels.
  Aabb target{};  ///< In the display's pixels.
  Color tint{};
  Vec2 pivot{};       ///< From the target's top left.
  float degrees = 0;  ///< Clockwise.
  bool flip_x = false;
  bool flip_y = false;
};

/// A corner of a triangle, in the display's pixels.
struct Vertex {
  Vec2 position{};
  Color color{};
};

/// What a system must do for a `Screen`. It is given a frame back to front, in the display's own
/// pixels from the top left, and blends by alpha.
class Backend {
 public:
  Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  /// At least 1 by 1.
  [[nodiscard]] virtual Vec2 size() const = 0;
  /// How many of the display's pixels lie across one of the screen's.
  [[nodiscard]] virtual float density() const = 0;

  /// These three raise an `Error` if they fail.
  virtual std::shared_ptr<Texture> load(const std::filesystem::path& file, const ImageDef& def) = 0;
  virtual std::shared_ptr<Texture> decode(std::span<const std::byte> file, const ImageDef& def);
  /// From rows of `width` pixels, top first. It is smooth.
  virtual std::shared_ptr<Texture> upload(std::span<const Color> pixels, int width) = 0;

  virtual void clear(Color background) = 0;
  virtual void paint(const Texture& texture, const Stamp& stamp) = 0;
  virtual void paint(std::span<const Vertex> triangles) = 0;
};

}  // namespace jounce::media
