include(net-dependencies.cmake)
# Asio and Hash2 are header-only and private, so the installed package does not ask for Boost.
find_package(Boost 1.88 CONFIG REQUIRED)

set(plain transport/socket.cpp wire/frames.cpp wire/messages.cpp wire/seal.cpp)
jounce_module(net OPTIONAL
  INTERFACE net.cppm session.cppm transport.cppm
  INTERNAL peers/bulk.cppm peers/connection.cppm peers/peer.cppm
           rollback/desync.cppm rollback/timeline.cppm
  SOURCES session.cpp ${plain}
          peers/bulk.cpp peers/connection.cpp peers/guest.cpp peers/host.cpp peers/peer.cpp
          rollback/desync.cpp rollback/timeline.cpp
          transport/simulated.cpp transport/udp.cpp
  IMPORTS jounce::save
  USES jounce::check Threads::Threads $<BUILD_LOCAL_INTERFACE:Boost::headers>)
if(WIN32)
  target_link_libraries(jounce_net PRIVATE ws2_32 mswsock)
endif()
set_source_files_properties(${plain} PROPERTIES CXX_SCAN_FOR_MODULES OFF)
get_target_property(sources jounce_net SOURCES)
list(REMOVE_ITEM sources transport/socket.cpp)
jounce_fuzzed(${sources})
