module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>
module jounce.factory;

import jounce.arena;
import jounce.check;

namespace jounce {
namespace {

template <class T>
const T& get(const Options& options, std::string_view name) {
  const Option& option = options.at(name);
  if (const T* value = std::get_if<T>(&option)) return *value;
  Error(join({"Options: \"", name, "\" is ", kind_of(option), ", not ", kind_of(T{})})).raise();
}

}  // namespace

std::string_view kind_of(const Option& option) {
  constexpr std::array<std::string_view, std::variant_size_v<Option>> kinds{
      "true or false", "a number",         "a vector",        "text",
      "a body",        "a list of points", "a list of shapes"};
  return kinds[option.index()];
}

std::string listing(const std::vector<std::string>& names) {
  std::string text;
  for (const std::string& name : names) text += (text.empty() ? "" : ", ") + name;
  return text.empty() ? "none" : text;
}

Options::Options(std::initializer_list<Entry> entries) {
  for (const Entry& entry : entries) put(entry);
}

void Options::put(Entry entry) {
  const auto place = std::ranges::lower_bound(entries_, entry.name, {}, &Entry::name);
  if (place != entries_.end() && place->name == entry.name) {
    *place = std::move(entry);
  } else {
    entries_.insert(place, std::move(entry));
  }
}

bool Options::has(std::string_view name) const {
  return std::ranges::find(entries_, name, &Entry::name) != entries_.end();
}

rewinding::Rewound<std::vector<std::string>> Options::names() const {
  std::vector<std::string> all(entries_.size());
  std::ranges::transform(entries_, all.begin(), &Entry::name);
  return all;
}

const Option& Options::at(std::string_view name) const {
  const auto found = std::ranges::find(entries_, name, &Entry::name);
  if (found != entries_.end()) return found->value;
  Error(join({"Options: there is no \"", name, "\"; the options are: ", listing(names())})).raise();
}

bool Options::flag(std::string_view name) const { return get<bool>(*this, name); }

float Options::number(std::string_view name) const {
  const StandardFloats floats;
  const double most = Check::largest;
  return floats.settled(static_cast<float>(std::clamp(get<double>(*this, name), -most, most)));
}

int Options::integer(std::string_view name) const {
  const StandardFloats floats;
  const double value = get<double>(*this, name);
  if (!(std::abs(value) <= 2e9) || value != std::floor(value))
    Error(join({"Options: \"", name, "\" is ", value, "; it must be a whole number"})).raise();
  return floats.settled(static_cast<int>(value));
}

Vec2 Options::vector(std::string_view name) const { return get<Vec2>(*this, name); }
const std::string& Options::text(std::string_view name) const {
  return get<std::string>(*this, name);
}
Body Options::body(std::string_view name) const { return get<Body>(*this, name); }
const Points& Options::points(std::string_view name) const { return get<Points>(*this, name); }
const std::vector<Geometry>& Options::shapes(std::string_view name) const {
  return get<std::vector<Geometry>>(*this, name);
}

}  // namespace jounce
