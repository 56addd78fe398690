jounce_module(sets INTERFACE sets.cppm)
