#pragma once

#include <cstddef>

std::size_t allocation_count();
