// Boost.Test, and the two checks that these tests make most.
#pragma once

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <exception>
#include <limits>
#include <optional>
#include <string>
#include <vector>

inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

/// The message of what `action` throws, or nothing.
template <class Action>
std::string message_of(Action action) {
  try {
    action();
  } catch (const std::exception& error) {
    return error.what();
  }
  return "";
}

#define CHECK_NEAR(value, expected, tolerance)                                  \
  BOOST_CHECK_SMALL(static_cast<double>(value) - static_cast<double>(expected), \
                    static_cast<double>(tolerance))

/// The statement must throw, with `words` in the message.
#define CHECK_REFUSED(words, ...) \
  check_contains(message_of([&] { static_cast<void>(__VA_ARGS__); }), words, #__VA_ARGS__)

inline void check_contains(const std::string& text, const std::string& words,
                           const char* source = "the text") {
  BOOST_CHECK_MESSAGE(text.find(words) != std::string::npos,
                      source << " gave \"" << text << "\", without \"" << words << '"');
}

/// Runs the next statement once in each of `rig::frames`.
#define IN_EVERY_FRAME(frame) \
  for (const auto& frame : rig::frames) BOOST_TEST_CONTEXT(frame.name)
