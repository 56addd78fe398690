/// What the engine's modules do as a call comes in: check its arguments, and set the processor's
/// floating-point mode. Not part of the public API.
module;
#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
export module jounce.check;

export import :float_mode;

import jounce.math;

export namespace jounce {

/// One piece of a message: text or a value.
struct Piece {
  Piece(const char* words);
  Piece(std::string_view words);
  Piece(std::string words);
  Piece(float value);
  Piece(double value);
  Piece(Vec2 value);
  Piece(PrecisePoint value);
  template <std::integral T>
  Piece(T value) : text(std::to_string(value)) {}

  std::string text;
};

std::string join(std::initializer_list<Piece> pieces);

/// Checks the arguments of one call or the fields of one definition, and keeps the first problem
/// as "subject: name is value; it must be ...".
class Check {
 public:
  static constexpr float largest = std::numeric_limits<float>::max();

  inline explicit Check(std::string_view subject) : subject_(subject) {}

  inline Check& within(std::string_view name, float value, float low, float high) {
    if (!(value >= low && value <= high)) refuse_range(name, value, low, high);
    return *this;
  }
  inline Check& within(std::string_view name, Vec2 value, float bound) {
    if (!Aabb{{-bound, -bound}, {bound, bound}}.contains(value)) refuse_range(name, value, bound);
    return *this;
  }
  inline Check& place(std::string_view name, PrecisePoint value, float bound = largest) {
    if (!(value.x >= -bound && value.x <= bound && value.y >= -bound && value.y <= bound))
      refuse_place(name, value, bound);
    return *this;
  }
  inline Check& count(std::string_view name, std::int64_t value, std::int64_t low,
                      std::int64_t high) {
    if (value < low || value > high) refuse(name, value, join({"from ", low, " to ", high}));
    return *this;
  }
  inline Check& finite(std::string_view name, float value) {
    return within(name, value, -largest, largest);
  }
  inline Check& finite(std::string_view name, Vec2 value) { return within(name, value, largest); }
  inline Check& non_negative(std::string_view name, float value, float high = largest) {
    return within(name, value, 0, high);
  }
  inline Check& positive(std::string_view name, float value, float high = largest) {
    if (!(value > 0)) refuse(name, value, "greater than 0");
    return within(name, value, 0, high);
  }
  inline Check& direction(std::string_view name, Vec2 value) {
    if (value == Vec2{}) refuse(name, value, "a direction, so not zero");
    return finite(name, value);
  }
  inline Check& region(std::string_view name, const Aabb& box) {
    within(name, box.min, 1e12f).within(name, box.max, 1e12f);
    if (box.min.x > box.max.x || box.min.y > box.max.y)
      refuse(name, join({box.min, " to ", box.max}), "given with its least corner first");
    return *this;
  }
  inline Check& that(bool holds, std::string_view problem) {
    if (!holds) refuse(problem);
    return *this;
  }
  inline Check& also(const std::optional<Error>& problem) {
    if (problem && !error_) error_ = problem;
    return *this;
  }

  void refuse(std::string_view problem);
  void refuse(std::string_view name, const Piece& value, std::string_view requirement);

  [[nodiscard]] inline const std::optional<Error>& error() const { return error_; }
  /// Raises the problem, if there was one.
  inline void enforce() const {
    if (error_) error_->raise();
  }

 private:
  void refuse_range(std::string_view name, float value, float low, float high);
  void refuse_range(std::string_view name, Vec2 value, float bound);
  void refuse_place(std::string_view name, PrecisePoint value, float bound);

  std::string_view subject_;
  std::optional<Error> error_;
};

/// Runs an action when it goes out of scope, whether by return or by exception.
template <class Action>
class Finally {
 public:
  inline explicit Finally(Action action) : action_(action) {}
  Finally(const Finally&) = delete;
  Finally& operator=(const Finally&) = delete;
  inline ~Finally() { action_(); }

 private:
  Action action_;
};

}  // namespace jounce
