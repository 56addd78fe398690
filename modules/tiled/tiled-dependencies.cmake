if(EMSCRIPTEN)
  return()
endif()
find_package(pugixml 1.13 CONFIG REQUIRED GLOBAL)
find_package(ZLIB REQUIRED GLOBAL)
find_package(zstd 1.4 CONFIG REQUIRED GLOBAL)
# Older packages of zstd have only a target for each kind of library.
if(NOT TARGET zstd::libzstd)
  add_library(zstd::libzstd INTERFACE IMPORTED GLOBAL)
  target_link_libraries(zstd::libzstd INTERFACE
                        $<IF:$<TARGET_EXISTS:zstd::libzstd_shared>,zstd::libzstd_shared,zstd::libzstd_static>)
endif()
