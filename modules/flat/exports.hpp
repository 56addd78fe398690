// The header, as the library itself sees it. Elsewhere than here, the linker picks the exports.
#pragma once

#ifdef _WIN32
#define JOUNCE_API __declspec(dllexport)
#elif defined(__EMSCRIPTEN__)
#define JOUNCE_API __attribute__((used))
#endif

#include "include/jounce/flat.h"
