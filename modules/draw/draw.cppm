/// Debug drawing, through a renderer of your own or as SVG.
export module jounce.draw;

export import :debug;
export import :renderer;
export import :svg;

// After the partitions: in the other order, GCC 16 can write a module that it cannot read back.
export import jounce.physics;
