/// The world, its bodies and joints, the step, events, queries and behaviors.
export module jounce.physics;

export import jounce.geometry;
export import :behavior;
export import :body;
export import :contact;
export import :events;
export import :executor;
export import :handle;
export import :joint;
export import :joint_defs;
export import :query;
export import :results;
export import :settings;
export import :shape;
export import :snapshot;
export import :tile_grid;
export import :world;
