/// Liquids and sand.
export module jounce.fluids;

export import :definitions;
export import :fluid;
