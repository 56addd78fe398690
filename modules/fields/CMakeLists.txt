jounce_module(fields
  INTERFACE fields.cppm aggregates.cppm hashing.cppm kinds.cppm names.cppm
  IMPORTS jounce::math)
