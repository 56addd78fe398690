/// A window, and the keyboard and gamepads, over SDL3. Use it from the main thread. What a game
/// draws and binds is declared in `jounce.media`, and has the same names here.
export module jounce.sdl;

export import :window;
export import :input;

// After the partitions: in the other order, GCC 16 can write a module that it cannot read back.
export import jounce.media;
