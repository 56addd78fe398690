/// Takes a value apart into its fields, so that neither padding nor addresses get into a hash or a
/// save. Shared by the engine's modules, and not part of the public API.
export module jounce.fields;

export import :aggregates;
export import :hashing;
export import :kinds;
export import :names;
