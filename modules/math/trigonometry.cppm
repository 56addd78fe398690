// Trigonometry from the four basic operations, which IEEE 754 defines exactly. The standard
// library's functions differ between platforms in their last bits.
module;
#include <bit>
#include <cstdint>
#include <numbers>
export module jounce.math:trigonometry;

namespace jounce {

struct SineCosine {
  double sine;
  double cosine;
};

constexpr SineCosine sine_cosine(double angle) {
  // Adding 1.5 * 2^52 rounds to a whole number. It is taken away again in integers, where no
  // optimiser can cancel the two.
  constexpr double round = 6755399441055744.0;
  if (!(angle > -1e15 && angle < 1e15)) return {angle * 0, angle * 0 + 1};
  const std::int64_t turn = std::bit_cast<std::int64_t>(angle * (2 / std::numbers::pi) + round) -
                            std::bit_cast<std::int64_t>(round);
  const double x = angle - static_cast<double>(turn) * (std::numbers::pi / 2);

  // Taylor series, whose error for |x| <= pi / 4 is under 2e-9.
  const double q = x * x;
  const double s =
      x + x * q * (-1.0 / 6 + q * (1.0 / 120 + q * (-1.0 / 5040 + q * (1.0 / 362880))));
  const double c =
      1 + q * (-0.5 + q * (1.0 / 24 + q * (-1.0 / 720 + q * (1.0 / 40320 - q * (1.0 / 3628800)))));

  // Turn (c, s) by the whole quarters, with no branch to mispredict.
  const auto odd = static_cast<double>(turn & 1);
  const auto sign = static_cast<double>(1 - (turn & 2));
  return {sign * (s * (1 - odd) + c * odd), sign * (c * (1 - odd) - s * odd)};
}

}  // namespace jounce

export namespace jounce {

inline constexpr float pi = std::numbers::pi_v<float>;

constexpr float radians(float degrees) { return degrees * (pi / 180); }
constexpr float degrees(float radians) { return radians * (180 / pi); }

/// These give the same bits everywhere, and are within 1e-7 of the true sine and cosine and 2e-7
/// of the true angle. They have a namespace of their own so that an unqualified `sin` still means
/// the standard one.
namespace reproducible {

constexpr float sin(float angle) { return static_cast<float>(sine_cosine(angle).sine); }
constexpr float cos(float angle) { return static_cast<float>(sine_cosine(angle).cosine); }

/// The angle of the point (x, y), from -pi to pi; 0 for the origin.
constexpr float atan2(float y, float x) {
  const double across = x < 0 ? -x : x;
  const double up = y < 0 ? -y : y;
  if (across == 0 && up == 0) return 0;
  const double ratio = up > across ? across / up : up / across;

  // atan r = pi / 4 + atan((r - 1) / (r + 1)) brings the argument under tan(pi / 8).
  const bool shifted = ratio > std::numbers::sqrt2 - 1;
  const double t = shifted ? (ratio - 1) / (ratio + 1) : ratio;
  double series = 0;
  for (int n = 19; n > 0; n -= 2) series = 1.0 / n - t * t * series;

  double angle = t * series + (shifted ? std::numbers::pi / 4 : 0);
  if (up > across) angle = std::numbers::pi / 2 - angle;
  if (x < 0) angle = std::numbers::pi - angle;
  return static_cast<float>(y < 0 ? -angle : angle);
}

}  // namespace reproducible
}  // namespace jounce
