/// All of Jounce.
export module jounce;

export import jounce.behavior;
export import jounce.character;
export import jounce.destruction;
export import jounce.draw;
export import jounce.factory;
export import jounce.fluids;
export import jounce.geometry;
export import jounce.math;
export import jounce.physics;
export import jounce.save;
export import jounce.script;
export import jounce.softbody;
