/// A kinematic character controller, and platformer movement written as scripts.
export module jounce.character;

export import :controller;
export import :movement;
export import :mover;

// After the partitions: in the other order, GCC 16 can write a module that it cannot read back.
export import jounce.script;
