jounce_module(factory
  INTERFACE factory.cppm options.cppm registry.cppm
  SOURCES options.cpp registry.cpp stock.cpp
  IMPORTS jounce::script
  USES jounce::behavior jounce::check)
