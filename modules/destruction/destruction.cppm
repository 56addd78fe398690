/// Slicing, fracturing, shattering and carving bodies.
export module jounce.destruction;

export import :breaking;
export import :cutting;

export import jounce.script;
