module;
#include <optional>
#include <string>
#include <string_view>
module jounce.physics;

import :slots;
import :world_impl;

namespace jounce {

Archive::Archive(World& world, bool loading) : world_(world), loading_(loading) {
  if (state()->guard.stepping() || state()->guard.locked()) fail("it cannot be done during a step");
}

bool Archive::record(FunctionRef<void()> contents) {
  if (!begin_record()) return false;
  contents();
  end_record();
  return true;
}

bool Archive::begin_record() {
  if (!more()) return false;
  open();
  return !error_;
}

void Archive::end_record() {
  if (!error_) close();
}

void Archive::fail(std::string_view problem) {
  if (!error_) error_ = Error(std::string(problem));
}

bool Archive::check(const std::optional<Error>& problem) {
  if (!error_) error_ = problem;
  return !error_;
}

WorldImpl* Archive::state() const { return &Access::impl_of(world_); }

}  // namespace jounce
