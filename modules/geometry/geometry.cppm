/// Shapes and what can be asked of them. Useful without a world.
export module jounce.geometry;

export import jounce.math;
export import :cast;
export import :convex;
export import :manifold;
export import :outline;
export import :separation;
export import :shapes;
export import :tree;
