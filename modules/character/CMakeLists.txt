jounce_module(character
  INTERFACE character.cppm controller.cppm movement.cppm mover.cppm
  INTERNAL controllers.cppm motor.cppm surroundings.cppm
  SOURCES controller.cpp controllers.cpp motor.cpp movement.cpp movement_defs.cpp mover.cpp
          surroundings.cpp
  IMPORTS jounce::script
  USES jounce::check)
