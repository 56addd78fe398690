add_executable(netplay main.cpp)
target_link_libraries(netplay PRIVATE jounce::jounce jounce::heap_guard jounce::net jounce_options)
