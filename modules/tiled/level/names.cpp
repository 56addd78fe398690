// What the authors of maps call things.
module;
#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <vector>
module jounce.tiled;

import :plan;

namespace jounce::tiled {
namespace {

bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
bool is_lower(char c) { return c >= 'a' && c <= 'z'; }

/// In lower case: "BG_leaves2" and "bgLeaves" both give "bg" and "leaves".
std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words;
  char last = ' ';
  for (const char c : name) {
    if (is_upper(c) || is_lower(c)) {
      if (is_upper(c) ? !is_upper(last) : !is_upper(last) && !is_lower(last)) words.emplace_back();
      words.back().push_back(is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c);
    }
    last = c;
  }
  return words;
}

/// A word matches with or without a final "s". One that ends in "*" may be a part of it.
bool has_any(const std::vector<std::string>& words, std::initializer_list<std::string_view> known) {
  return std::ranges::any_of(words, [&](std::string_view word) {
    return std::ranges::any_of(known, [&](std::string_view one) {
      if (one.ends_with('*'))
        return word.find(one.substr(0, one.size() - 1)) != std::string_view::npos;
      return word == one || (word.ends_with('s') && word.substr(0, word.size() - 1) == one);
    });
  });
}

}  // namespace

// The first that fits wins, so "Platform locations" are markers and "BG walls" are scenery.
Role role_of(std::string_view name) {
  const std::vector<std::string> words = words_of(name);
  if (has_any(words, {"above", "art", "back*", "below", "bg", "cloud", "deco*", "detail", "fg",
                      "foreground", "fringe", "light", "lighting", "over", "overlay", "parallax",
                      "scenery", "shad*", "sky"}))
    return Role::scenery;
  if (has_any(words, {"bomb",   "checkpoint", "coin",   "collect*", "danger*", "death", "exit",
                      "fruit",  "gem",        "goal",   "hazard",   "item",    "key",   "kill*",
                      "ladder", "lava",       "pickup", "sensor",   "spike",   "star",  "touch",
                      "trap",   "trigger",    "water",  "zone"}))
    return Role::touchable;
  if (has_any(words, {"actor", "camera", "character", "data", "enem*", "entit*", "event",
                      "location", "marker", "movement", "node", "npc", "path", "player", "spawn*",
                      "start*", "waypoint"}))
    return Role::marker;
  if (has_any(words, {"block", "bound*", "brick", "floor", "ground", "ledge", "obstacle", "pipe",
                      "platform", "slope", "terrain", "wall", "world"}))
    return Role::ground;
  return Role::unknown;
}

Role role_of(const Layer& layer) {
  Role role = role_of(layer.name);
  for (const std::string& group : layer.groups | std::views::reverse) {
    if (role == Role::unknown) role = role_of(group);
  }
  return role;
}

}  // namespace jounce::tiled
