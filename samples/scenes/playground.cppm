module;
#include <cstdint>
export module scenes:playground;

import jounce;
import :catalog;

export namespace scenes {

/// A character with every stock movement: a triple jump, wall jumps, a dash and a crouch.
Character add_hero(World& world, const Controls& controls, const CharacterDef& def);

/// A level with some three thousand crates.
WorldDef playground_world();
Character build_playground(World& world, const Controls& controls);

/// Plays by itself: sets the controls for the step that follows `step`.
void play_demo(const Controls& controls, std::uint64_t step);

}  // namespace scenes
