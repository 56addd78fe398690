jounce_module(jounce INTERFACE jounce.cppm
  IMPORTS jounce::behavior jounce::character jounce::destruction jounce::draw jounce::factory
          jounce::fluids jounce::save jounce::softbody)
