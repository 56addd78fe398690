jounce_module(jounce INTERFACE jounce.cppm
  IMPORTS jounce::behavior jounce::character jounce::draw jounce::factory jounce::save)
