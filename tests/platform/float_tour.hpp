#pragma once

#include <cstddef>
#include <vector>

/// Makes calls on every module, and gives the bytes of all their results. It does no arithmetic of
/// its own, so that any mode may be set around it.
std::vector<std::byte> tour_of_the_api();
