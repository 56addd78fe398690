/// Sprites, text, layers, a following camera and controls, apart from any system. `jounce.sdl` puts
/// them on a desktop; a `Backend` of your own can put them anywhere else.
export module jounce.media;

export import :backend;
export import :camera;
export import :screen;
export import :input;

// After the partitions: in the other order, GCC 16 can write a module that it cannot read back.
export import jounce.draw;
export import jounce.script;
