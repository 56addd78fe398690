/// Named types of bodies, geometries and behaviors, for making things from data.
export module jounce.factory;

export import :options;
export import :registry;

// After the partitions: in the other order, GCC 16 can write a module that it cannot read back.
export import jounce.script;
