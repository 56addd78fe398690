// Boost.Test is not built for every platform, so these tests have only this.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <source_location>

inline void require(bool holds, const char* what,
                    std::source_location where = std::source_location::current()) {
  if (holds) return;
  std::fprintf(stderr, "%s:%u: it is not true that %s\n", where.file_name(),
               static_cast<unsigned>(where.line()), what);
  std::exit(1);
}
