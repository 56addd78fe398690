find_package(pugixml 1.13 CONFIG REQUIRED GLOBAL)
find_package(ZLIB REQUIRED GLOBAL)
find_package(zstd 1.4 CONFIG REQUIRED GLOBAL)
