// A frame's drawing, kept in the display's pixels until its layers can be put in order.
module;
#include <cstddef>
#include <map>
#include <memory>
#include <span>
#include <tuple>
#include <vector>
module jounce.media:queue;

import :backend;
import :screen;
import jounce.draw;

namespace jounce::media {

struct Letter {
  Image image{};
  Vec2 origin{};
};

class Queue {
 public:
  explicit Queue(std::unique_ptr<Backend> backend);

  [[nodiscard]] Backend& backend() const { return *backend_; }
  [[nodiscard]] Image image_of(std::shared_ptr<const Texture> texture) const;
  [[nodiscard]] bool owns(const Image& image) const;
  /// With capitals of this many pixels.
  const Letter& letter(std::size_t glyph, int pixels, bool outline);

  void clear(Color background);
  void set_order(int order) { order_ = order; }
  /// Turned clockwise by `angle`, about a `pivot` on the screen.
  void add(const Image& image, Stamp stamp, Vec2 pivot = {}, float angle = 0);
  void add_fan(std::span<const Vec2> pixels, Color color);
  void flush();

 private:
  /// A stamp, or else a run of `vertices_`.
  struct Command {
    int order = 0;
    std::shared_ptr<const Texture> texture{};
    Stamp stamp{};
    std::size_t first = 0;
    std::size_t count = 0;
  };

  std::shared_ptr<Backend> backend_;
  std::map<std::tuple<std::size_t, int, bool>, Letter> letters_;
  int order_ = 0;
  std::vector<Command> commands_;
  std::vector<Vertex> vertices_;
};

}  // namespace jounce::media
