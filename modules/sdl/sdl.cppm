/// A window, sprites, text, a following camera, and the keyboard and gamepads, over SDL3. Use it
/// from the main thread.
export module jounce.sdl;

export import :camera;
export import :window;
export import :input;

// After the partitions: in the other order, GCC 16 can write a module that it cannot read back.
export import jounce.draw;
export import jounce.script;
