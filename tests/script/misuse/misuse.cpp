// Mistakes that the compiler or clang-tidy must put into words. misuse.cmake turns them on.
#include <coroutine>
#include <string>
#include <vector>

import jounce.script;
using namespace jounce;

namespace {

Script<> hop(Body, int = 1) { co_return; }

#ifdef HOLDS_HEAP
Script<> hoard(Body) {
  const std::vector<int> numbers(9);
  const std::string text(40, 's');
  const scripting::Vector<int> fine(9);
  co_await next_step();
}
#endif

}  // namespace

int main() {
  World world;
  const Body body = world.add_body({});
#ifdef MISUSE
  start(body, hop);
  start(body, hop(body));
  start(body, hop, "high");
#endif
  start(body, hop, 2);
  return list_scripts(world).size() == 1 ? 0 : 1;
}
