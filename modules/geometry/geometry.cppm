/// Shapes and what can be asked of them. Useful without a world.
export module jounce.geometry;

export import :cast;
export import :convex;
export import :manifold;
export import :outline;
export import :separation;
export import :shapes;
export import :tree;

// After the partitions: in the other order, GCC 16 can write a module that it cannot read back.
export import jounce.math;
