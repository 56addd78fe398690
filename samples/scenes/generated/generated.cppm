// Structures that nobody chose, each made from a seed, and one judgement of them for any engine.
module;
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>
export module scenes:generated;

import jounce;
import :rigging;
import :stage;

export namespace scenes {

/// What a piece must do for its structure to stand.
enum class Duty : std::uint8_t {
  stay,   ///< Keep its place and its angle.
  roll,   ///< Keep its place.
  bear,   ///< Go anywhere, but not be crushed into another piece.
  swing,  ///< Nothing: its joints are judged.
};

/// A shape of a structure, or of the ground under it.
struct Piece {
  int body;
  Convex shape;
  Filter filter;
  Transform start;
  float thickness;  ///< Its least width.
  Duty duty;
};

/// A body whose origin must stay within a box in its carrier's frame.
struct Load {
  int body;
  int carrier;
  Aabb within;
};

struct Structure {
  Rigging rigging;
  std::string_view kind{};
  float gravity = 0;
  bool has_motor = false;  ///< One that drives, and so may add energy. A brake is not counted.
  Aabb bounds{};           ///< Around what can move, at the start.
  /// The height of `bounds` or, with joints, its longer side.
  float size = 0;
  float jointed_length = 0;  ///< Of all its jointed pieces, rods and taut ropes, end to end.
  int jointed_parts = 0;     ///< How many those are.
  std::vector<Piece> pieces{};
  std::vector<Load> loads{};
};

/// Seeds take these in turn.
std::vector<std::string_view> generated_kinds();
/// Its gravity, and whether it may sleep. All else is at the defaults.
WorldDef generated_world(std::uint64_t seed);
/// Builds on an empty stage of that world. A seed gives the same bits on every platform.
Structure generate(Stage& stage, std::uint64_t seed);

struct Verdict {
  /// The first reason why it does not stand, or nothing.
  std::string fault;
  /// The most by which its energy passed its first value, over its weight times its size.
  double energy_rise = 0;
};

/// Runs a structure for eight seconds. It stands if, all the while:
/// - no piece that should stay has tipped by 10 degrees, or moved by more than both a twentieth of
///   the structure's size and a quarter of its own thickness;
/// - the joints' gaps sum to under a twentieth of the jointed length, and none is as wide as a
///   quarter of the mean jointed part;
/// - every load is on its carrier;
/// and if at the end no loose piece is sunk into another by a quarter of the thinner's thickness.
Verdict judge(Stage& stage, const Structure& structure);

/// The deepest overlap of two pieces that collide, as a share of the thinner's thickness.
float deepest_overlap(const Stage& stage, const Structure& structure, bool only_loose = false);

}  // namespace scenes
