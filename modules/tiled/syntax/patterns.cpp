// The patterns of a .world file.
#include <regex>

#include "syntax.hpp"

namespace jounce::tiled::syntax {

std::optional<std::string> match_names(std::string_view expression,
                                       const std::vector<std::string>& names,
                                       std::vector<Match>& matches) {
  constexpr std::size_t max_length = 200;  // compiling one recurses by its length
  const char* const requirement = "a regular expression with two groups, of up to 200 bytes";
  if (expression.size() > max_length) return requirement;
#ifdef __cpp_exceptions
  try {
#endif
    const std::regex pattern(expression.begin(), expression.end());
    if (pattern.mark_count() != 2) return requirement;
    for (const std::string& name : names) {
      if (std::smatch found; std::regex_search(name, found, pattern))
        matches.push_back({name, {found[1], found[2]}});
    }
#ifdef __cpp_exceptions
  } catch (const std::regex_error&) {
    return requirement;
  }
#endif
  return std::nullopt;
}

}  // namespace jounce::tiled::syntax
