jounce_module(media
  INTERFACE media.cppm backend.cppm camera.cppm input.cppm screen.cppm
  INTERNAL font.cppm queue.cppm
  SOURCES camera.cpp input.cpp queue.cpp screen.cpp
  IMPORTS jounce::draw jounce::script
  USES jounce::check)
