/// What lies under a sample in a browser. The page makes requests in JSON, through `page_call`, and
/// paints the triangles that each frame leaves in memory. src/program.ts is the other side.
module;
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <vector>
export module page;

import jounce.media;

export namespace page {
using namespace jounce;
using Json = nlohmann::json;

/// A sample's own front end.
class Sample {
 public:
  Sample() = default;
  Sample(const Sample&) = delete;
  Sample& operator=(const Sample&) = delete;
  virtual ~Sample() = default;

  /// Goes on and draws, and gives what the page shows around the picture.
  virtual Json frame(float seconds) = 0;
  /// A key has gone down, or repeats.
  virtual void typed(media::Key) {}
  /// Any request that is not "start" or "frame".
  virtual Json answer(const std::string& call, const Json& request) = 0;
};

extern "C++" {
/// Each program defines this.
std::unique_ptr<Sample> make_sample(media::Screen& screen, media::Input& input);
}

}  // namespace page

namespace page {

/// Turns a frame into runs of triangles, each with one texture.
class Picture final : public media::Backend {
 public:
  /// The page has read the images already, and gives their sizes by their paths.
  explicit Picture(const Json& images);

  void resize(const Json& display);
  /// The frame, and the textures made and freed since the last. Its addresses last until the next.
  Json hand_over();

  [[nodiscard]] Vec2 size() const override { return size_; }
  [[nodiscard]] float density() const override { return density_; }
  std::shared_ptr<media::Texture> load(const std::filesystem::path& file,
                                       const media::ImageDef& def) override;
  std::shared_ptr<media::Texture> upload(std::span<const Color> pixels, int width) override;
  void clear(Color background) override;
  void paint(const media::Texture& texture, const media::Stamp& stamp) override;
  void paint(std::span<const media::Vertex> triangles) override;

 private:
  struct Vertex {
    Vec2 position;
    Vec2 source;  ///< From 0 to 1 across its texture.
    Color color;
  };
  struct Run {
    std::uint32_t texture;  ///< 0 is plain white.
    std::uint32_t vertices;
  };
  static_assert(sizeof(Vertex) == 20 && sizeof(Run) == 8, "src/painter.ts reads these");

  std::shared_ptr<media::Texture> add_texture(Vec2 size, Json description);
  void lengthen_run(std::uint32_t texture, std::size_t vertices);

  std::map<std::string, Vec2> images_;
  Vec2 size_{1, 1};
  float density_ = 1;
  Color background_;
  std::vector<Vertex> vertices_;
  std::vector<Run> runs_;
  std::uint32_t last_texture_ = 0;
  std::map<std::uint32_t, std::weak_ptr<media::Texture>> textures_;
  std::vector<Json> made_;
  std::vector<std::vector<Color>> made_pixels_;
  std::vector<std::vector<Color>> handed_pixels_;
};

}  // namespace page
