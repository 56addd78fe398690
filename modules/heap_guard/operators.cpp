// Replaces the program's allocation functions with ones that report to the scripts' worlds. A
// sanitizer has every form of its own, so each is replaced.
#include <cstddef>
#include <cstdlib>
#include <new>

import jounce.script;

namespace {

using jounce::scripting::guarded_free;

constexpr std::align_val_t usual{__STDCPP_DEFAULT_NEW_ALIGNMENT__};

void* try_allocate(std::size_t size, std::align_val_t alignment) noexcept {
  return jounce::scripting::guarded_allocate(size, static_cast<std::size_t>(alignment));
}

void* allocate(std::size_t size, std::align_val_t alignment) {
  for (;;) {
    if (void* block = try_allocate(size, alignment)) return block;
    if (const std::new_handler make_room = std::get_new_handler()) {
      make_room();
      continue;
    }
#ifdef __cpp_exceptions
    throw std::bad_alloc();
#else
    std::abort();
#endif
  }
}

}  // namespace

void* operator new(std::size_t size) { return allocate(size, usual); }
void* operator new(std::size_t size, std::align_val_t to) { return allocate(size, to); }
void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
  return try_allocate(size, usual);
}
void* operator new(std::size_t size, std::align_val_t to, const std::nothrow_t&) noexcept {
  return try_allocate(size, to);
}

void operator delete(void* block) noexcept { guarded_free(block); }
void operator delete(void* block, std::size_t) noexcept { guarded_free(block); }
void operator delete(void* block, std::align_val_t) noexcept { guarded_free(block); }
void operator delete(void* block, std::size_t, std::align_val_t) noexcept { guarded_free(block); }
void operator delete(void* block, const std::nothrow_t&) noexcept { guarded_free(block); }
void operator delete(void* block, std::align_val_t, const std::nothrow_t&) noexcept {
  guarded_free(block);
}

void* operator new[](std::size_t size) { return allocate(size, usual); }
void* operator new[](std::size_t size, std::align_val_t to) { return allocate(size, to); }
void* operator new[](std::size_t size, const std::nothrow_t&) noexcept {
  return try_allocate(size, usual);
}
void* operator new[](std::size_t size, std::align_val_t to, const std::nothrow_t&) noexcept {
  return try_allocate(size, to);
}

void operator delete[](void* block) noexcept { guarded_free(block); }
void operator delete[](void* block, std::size_t) noexcept { guarded_free(block); }
void operator delete[](void* block, std::align_val_t) noexcept { guarded_free(block); }
void operator delete[](void* block, std::size_t, std::align_val_t) noexcept { guarded_free(block); }
void operator delete[](void* block, const std::nothrow_t&) noexcept { guarded_free(block); }
void operator delete[](void* block, std::align_val_t, const std::nothrow_t&) noexcept {
  guarded_free(block);
}
