// What the world's hash sees of scripts, signals and names.
#include <array>
#include <chrono>
#include <cstdint>
#include <set>
#include <span>
#include <string_view>

#include "test.hpp"

import rig;
using namespace rig;

BOOST_AUTO_TEST_SUITE(hashing_tests)

namespace {

struct Blow {
  int damage = 0;
  std::optional<Vec2> push{};
};

Script<> by_value(World&, Blow) { co_await steps(9); }
Script<> with_pointer(World&, int*, float) { co_await steps(9); }
Script<> with_list(World&, const Points&) { co_await steps(9); }

// None of these can be taken apart, and a program that uses them must still compile.
struct Base {
  int a = 0;
};
struct Derived : Base {
  int b = 0;
};
struct WithArray {
  char letters[5000];
  int size;
};
struct WithUnion {
  int kind;
  union {
    int whole;
    float real;
  };
};
struct WithReference {
  int& target;
};
struct WithBits {
  unsigned few : 3;
  long double wide;
};
class Private {
  [[maybe_unused]] int secret_ = 0;
};

template <class T>
Script<T> echo(World& world, T value) {
  emit(world, value);
  co_await race(steps(1), steps(2));
  co_return value;
}

template <class T>
bool passes_through(const T& value) {
  World world;
  const auto script = start(
      world,
      [](World& home, T given) -> Script<bool> {
        const Child<T> child = spawn(echo(home, given));
        co_await race(steps(1), steps(2));
        co_return true;
      },
      value);
  const std::uint64_t before = world.state_hash();
  for (int i = 0; i < 3; ++i) world.step();
  return script.result() == true && world.state_hash() != before;
}

}  // namespace

BOOST_AUTO_TEST_CASE(arguments_payloads_and_names_each_change_the_hash) {
  static int outside = 0;
  const auto lambda = [](World&, scripting::String) -> Script<> { co_await steps(9); };
  for (const int steps_first : {0, 2}) {
    const auto hashes = [&](auto set_up) {
      std::multiset<std::uint64_t> found;
      for (const int which : {1, 2, 1}) {
        World world;
        set_up(world, which);
        for (int i = 0; i < steps_first; ++i) world.step();
        found.insert(world.state_hash());
      }
      return std::set(found.begin(), found.end()).size();
    };
    const auto real = [](int which) { return static_cast<float>(which); };
    BOOST_TEST(hashes([&](World& w, int i) { start(w, by_value, Blow{1, Vec2{0, real(i)}}); }) ==
               2U);
    BOOST_TEST(hashes([&](World& w, int i) { start(w, with_pointer, &outside, real(i)); }) == 2U);
    BOOST_TEST(hashes([&](World& w, int i) {
                 start(w, with_list, Points(std::vector(30, Vec2{real(i), 0})));
               }) == 2U);
    BOOST_TEST(
        hashes([&](World& w, int i) { start(w, lambda, scripting::String(30U + i, 'a')); }) == 2U);
    BOOST_TEST(hashes([&](World& w, int i) {
                 start(add_character(w, {}), movement::jump, add_button(w),
                       JumpDef{.heights = {real(i)}});
               }) == 2U);
    BOOST_TEST(hashes([](World& w, int i) { w.add_body({.name = i == 1 ? "a" : "b"}); }) == 2U);
    BOOST_TEST(hashes([](World& w, int i) { emit(w, Blow{i}); }) == (steps_first == 0 ? 2U : 1U));
  }
}

BOOST_AUTO_TEST_CASE(values_that_the_hash_cannot_see_into_can_still_be_passed_and_emitted) {
  int target = 0;
  BOOST_TEST(passes_through(Derived{}));
  BOOST_TEST(passes_through(WithArray{}));
  BOOST_TEST(passes_through(WithUnion{}));
  BOOST_TEST(passes_through(WithReference{target}));
  BOOST_TEST(passes_through(WithBits{}));
  BOOST_TEST(passes_through(Private()));
  BOOST_TEST(passes_through(std::span<const int>()));
  BOOST_TEST(passes_through(std::string_view()));
}

BOOST_AUTO_TEST_SUITE_END()
