/// Levels from the Tiled map editor: `load_map` gives plain data, `add_level` makes bodies of it,
/// and `sprites` says what to draw.
export module jounce.tiled;

export import :properties;
export import :map;
export import :read;
export import :level;
export import :sprites;

// After the partitions: in the other order, GCC 16 can write a module that it cannot read back.
export import jounce.draw;
export import jounce.factory;
