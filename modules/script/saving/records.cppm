// What the parts of the scripts' section of a save share.
module;
#include <algorithm>
#include <span>
#include <string>
#include <vector>
module jounce.script:records;

import jounce.check;
import jounce.physics;
import :backlog;

namespace jounce::inner {

/// A body that has been destroyed keeps its states until the next step, but its index is then
/// vouched for by nothing, so it is trusted only this far.
inline constexpr Index highest_dead_index = 1 << 22;

inline bool can_own(Body body) { return body.valid() || body.index() <= highest_dead_index; }

template <class Kind, class Member, class Key>
const Kind* find_kind(std::span<const Kind> kinds, Member member, const Key& key) {
  const auto found = std::ranges::find(kinds, key, member);
  return found != kinds.end() ? &*found : nullptr;
}

/// Writes a kind's name, or reads one and looks it up. Null if that fails.
template <class Kind>
const Kind* archive_kind(Archive& archive, std::span<const Kind> kinds, const Kind* kind) {
  std::string name = kind != nullptr ? kind->name : "";
  archive(name);
  kind = find_kind(kinds, &Kind::name, name);
  if (kind == nullptr)
    archive.fail(join({"it holds a \"", name, "\", which is not among the SaveTypes"}));
  return archive.error() ? nullptr : kind;
}

/// A record for each item; on loading, for as many as there are, each given a default item.
template <class T, class Contents>
void archive_records(Archive& archive, const std::vector<T>& items, Contents contents) {
  archive.record([&] {
    for (const T& item : items) archive.record([&] { contents(item); });
    for (bool more = archive.loading(); more;) more = archive.record([&] { contents(T{}); });
  });
}

}  // namespace jounce::inner
