/// Stock behaviors: fields, integrators, bounds, pointers and particles. They use only the public
/// API of jounce.physics, so any of them can be a model for your own.
export module jounce.behavior;

export import :field;
export import :forces;
export import :bounds;
export import :particles;
export import :grab;

// After the partitions: in the other order, GCC 16 can write a module that it cannot read back.
export import jounce.physics;
