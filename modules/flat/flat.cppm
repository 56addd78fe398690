// What lies behind jounce/flat.h. Nothing imports it: the header is its whole interface.
export module jounce.flat;
