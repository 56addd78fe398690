/// The memory that scripts and states live in, and that a snapshot copies byte for byte. Shared by
/// the engine's modules, and not part of the public API.
///
/// An object finds out from its own address whether it is in an arena. So the same type keeps its
/// items in the arena when it is a script's local or part of a state, and on the heap anywhere
/// else.
export module jounce.arena;

export import :blocks;
export import :guests;
