jounce_module(fields INTERFACE fields.cppm IMPORTS jounce::math)
