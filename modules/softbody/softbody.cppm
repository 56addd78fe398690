/// Soft bodies: elastic solids and blobs, made of the world's own bodies.
export module jounce.softbody;

export import :jelly;

export import jounce.script;
