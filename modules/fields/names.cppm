// Telling types apart, and naming them.
module;
#include <cstddef>
#include <source_location>
#include <string>
#include <string_view>
#include <utility>
export module jounce.fields:names;

import jounce.math;

namespace jounce::fields {

template <class T>
constexpr const char* signature_with() {
  return std::source_location::current().function_name();
}

}  // namespace jounce::fields

export namespace jounce::fields {

/// Its address stands for the type, with no need of run-time type information. It is not a
/// constant, since a linker may give equal constants one address.
template <class T>
inline constinit char key_of = 0;

/// For messages only: compilers spell it differently.
template <class T>
constexpr std::string_view name_of() {
  // A compiler puts the same few letters before the name of every type, and the same ending after
  // it. What comes earlier may differ: GCC names the module only outside it.
  constexpr std::string_view known = "double";
  constexpr std::string_view sample = signature_with<double>();
  constexpr std::size_t place = sample.rfind(known);
  constexpr std::string_view lead = sample.substr(place - 4, 4);
  std::string_view text = signature_with<T>();
  text.remove_prefix(text.find(lead) + lead.size());
  text.remove_suffix(sample.size() - place - known.size());
  return text;
}

/// Adds to a list of types that saves know by their `name`. An `Error` if the name is taken.
template <class Kinds, class Kind>
void add_named(std::string_view call, Kinds& kinds, Kind kind) {
  for (const Kind& other : kinds) {
    if (other.name == kind.name)
      Error(std::string(call).append(": the name \"").append(kind.name).append("\" is taken"))
          .raise();
  }
  kinds.push_back(std::move(kind));
}

}  // namespace jounce::fields
