module;
#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <utility>
#include <vector>
module page;

import jounce.media;

namespace page {
namespace {

struct Texture final : media::Texture {
  std::uint32_t id = 0;
};

template <class T>
Json bytes_of(const std::vector<T>& values) {
  return {{"address", reinterpret_cast<std::uintptr_t>(values.data())},
          {"length", values.size() * sizeof(T)}};
}

Vec2 size_of(const Json& box) {
  return {box.at("width").get<float>(), box.at("height").get<float>()};
}

}  // namespace

Picture::Picture(const Json& images) {
  for (const Json& image : images) images_[image.at("path").get<std::string>()] = size_of(image);
}

void Picture::resize(const Json& display) {
  size_ = max(size_of(display), {1, 1});
  density_ = display.at("density").get<float>();
}

Json Picture::hand_over() {
  std::vector<std::uint32_t> freed;
  for (const auto& [id, texture] : textures_)
    if (texture.expired()) freed.push_back(id);
  for (const std::uint32_t id : freed) textures_.erase(id);
  handed_pixels_ = std::exchange(made_pixels_, {});
  return {{"background", {background_.r, background_.g, background_.b}},
          {"vertices", bytes_of(vertices_)},
          {"runs", bytes_of(runs_)},
          {"made", std::exchange(made_, {})},
          {"freed", freed}};
}

std::shared_ptr<media::Texture> Picture::add_texture(Vec2 size, Json description) {
  auto texture = std::make_shared<Texture>();
  texture->size = size;
  description["id"] = texture->id = ++last_texture_;
  made_.push_back(std::move(description));
  textures_[texture->id] = texture;
  return texture;
}

std::shared_ptr<media::Texture> Picture::load(const std::filesystem::path& file,
                                              const media::ImageDef& def) {
  const std::string path = file.lexically_normal().generic_string();
  const auto found = images_.find(path);
  if (found == images_.end()) Error("The page has no image " + path).raise();
  if (def.transparent) Error("A page cannot take a colour out of " + path).raise();
  auto texture = add_texture(found->second, {{"path", path}, {"smooth", def.smooth}});
  texture->bleeds = def.smooth;
  return texture;
}

std::shared_ptr<media::Texture> Picture::upload(std::span<const Color> pixels, int width) {
  const int height = static_cast<int>(pixels.size()) / width;
  const std::vector<Color>& kept = made_pixels_.emplace_back(pixels.begin(), pixels.end());
  return add_texture({static_cast<float>(width), static_cast<float>(height)},
                     {{"pixels", bytes_of(kept)}, {"width", width}});
}

void Picture::clear(Color background) {
  background_ = background;
  vertices_.clear();
  runs_.clear();
}

void Picture::lengthen_run(std::uint32_t texture, std::size_t vertices) {
  if (runs_.empty() || runs_.back().texture != texture) runs_.push_back({texture, 0});
  runs_.back().vertices += static_cast<std::uint32_t>(vertices);
}

void Picture::paint(const media::Texture& texture, const media::Stamp& stamp) {
  constexpr std::array<Vec2, 6> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}}};
  const auto within = [](const Aabb& box, Vec2 share) {
    return box.min + Vec2{share.x * box.size().x, share.y * box.size().y};
  };
  const Vec2 pivot = stamp.target.min + stamp.pivot;
  for (const Vec2 corner : corners) {
    Vec2 position = within(stamp.target, corner);
    if (stamp.degrees != 0) position = pivot + rotate(position - pivot, radians(stamp.degrees));
    const Vec2 source = within(stamp.source, {stamp.flip_x ? 1 - corner.x : corner.x,
                                              stamp.flip_y ? 1 - corner.y : corner.y});
    vertices_.push_back(
        {position, {source.x / texture.size.x, source.y / texture.size.y}, stamp.tint});
  }
  lengthen_run(static_cast<const Texture&>(texture).id, corners.size());
}

void Picture::paint(std::span<const media::Vertex> triangles) {
  for (const auto& [position, color] : triangles) vertices_.push_back({position, {}, color});
  lengthen_run(0, triangles.size());
}

}  // namespace page
