/// Saves and replays, in files that every later release opens.
export module jounce.save;

export import :saves;
export import :replay;

// After the partitions: in the other order, GCC 16 can write a module that it cannot read back.
export import jounce.character;
