// The list that queries give.
module;
#include <range/v3/range_fwd.hpp>
#include <ranges>
export module jounce.physics:results;

import jounce.math;

export namespace jounce {

/// A list that the engine hands back. It is a copy, so the world may change while you loop over
/// it, and it is a view, so it can head a range-v3 or a `std::views` pipeline. Up to eight items
/// need no heap, and a script can hold any number across a wait.
template <class T>
class Results : public SmallVector<T, 8>,
                public ranges::view_base,
                public std::ranges::view_base {};

}  // namespace jounce
