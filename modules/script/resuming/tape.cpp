module;
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>
module jounce.script;

import :tape;

namespace jounce::inner {

bool TapeArchive::mark(char kind) {
  if (!loading()) {
    tape_.kinds += kind;
  } else if (kind_ == tape_.kinds.size() || tape_.kinds[kind_] != kind) {
    fail("it keeps a value of another type than it did");
  } else {
    ++kind_;
  }
  return !error();
}

template <class T>
void TapeArchive::transfer(char kind, std::vector<T>& values, std::size_t& next, T& value) {
  if (!mark(kind)) return;
  if (!loading()) return values.push_back(value);
  if (next >= values.size()) return fail("its journal is corrupt");
  value = values[next++];
}

void TapeArchive::integer(std::int64_t& value) { transfer('i', tape_.integers, integer_, value); }
void TapeArchive::real(float& value) { transfer('f', tape_.floats, float_, value); }
void TapeArchive::real(double& value) { transfer('d', tape_.doubles, double_, value); }
void TapeArchive::text(std::string& value) { transfer('t', tape_.texts, text_, value); }

void TapeArchive::open() {
  constexpr int max_depth = 64;  // a type that holds a list of itself is read by recursion
  if (mark('(') && ++depth_ > max_depth) fail("a value of its is nested too deeply");
}

void TapeArchive::close() {
  for (std::size_t nested = 0; loading() && kind_ < tape_.kinds.size() && (nested > 0 || !at_end());
       ++kind_) {
    switch (tape_.kinds[kind_]) {
      case 'i': ++integer_; break;
      case 'f': ++float_; break;
      case 'd': ++double_; break;
      case 't': ++text_; break;
      case '(': ++nested; break;
      case ')': --nested; break;
      default: break;
    }
  }
  mark(')');
  --depth_;
}

bool TapeArchive::at_end() { return kind_ == tape_.kinds.size() || tape_.kinds[kind_] == ')'; }

}  // namespace jounce::inner
