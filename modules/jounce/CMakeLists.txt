jounce_module(jounce INTERFACE jounce.cppm IMPORTS jounce::character jounce::draw jounce::factory)
