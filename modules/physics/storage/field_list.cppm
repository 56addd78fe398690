// Each record lists its fields once, in a `Fields` beside it. The hash takes them in the order of
// the list, and a save by the places that the list gives them.
module;
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
module jounce.physics:field_list;

import jounce.fields;
import jounce.geometry;
import :archive;

namespace jounce {

/// Where a field goes. A place in a description is part of the save format: it never changes, and
/// a new field takes the next one. Places in the caches may change with the simulation's revision.
struct FieldUse {
  static constexpr int nowhere = -1;

  int described = nowhere;
  int cached = nowhere;
  bool hashed = true;
};

constexpr FieldUse described(int place) { return {.described = place}; }
constexpr FieldUse cached(int place) { return {.cached = place}; }
constexpr FieldUse unhashed(FieldUse use) {
  use.hashed = false;
  return use;
}
/// Worked out from other fields when a save is loaded.
inline constexpr FieldUse derived{.hashed = false};

/// Specialised with `static constexpr void list(auto& record, auto& field)`, which calls
/// `field(record.member, use)` for every member.
template <class Record>
struct Fields;

template <class T>
concept Listed = requires { sizeof(Fields<std::remove_const_t<T>>); };

struct FieldSizer {
  template <class T>
  constexpr void operator()(const T&, FieldUse) {
    bytes += sizeof(T);
  }
  std::size_t bytes = 0;
};

/// Whether the list accounts for the whole record, but for this much padding. Asserting it beside
/// each list stops the build when a member is added and not listed.
template <class Record>
consteval bool lists_every_field(std::size_t padding = 0) {
  const Record record{};
  FieldSizer sizer;
  Fields<Record>::list(record, sizer);
  return sizer.bytes + padding == sizeof(Record);
}

class FieldHasher {
 public:
  inline explicit FieldHasher(Hasher& hasher) : hasher_(hasher) {}

  template <class T>
  void operator()(const T& value, FieldUse use = {}) {
    if (!use.hashed) return;
    if constexpr (Listed<T>) {
      Fields<T>::list(value, *this);

    } else {
      fields::hash_value(hasher_, value);
    }
  }

 private:
  Hasher& hasher_;
};

/// Gathers the fields of one item of a save from any number of records, and archives them in the
/// order of their places. It keeps their addresses.
class SavedFields {
 public:
  enum class Section : std::uint8_t { description, caches };

  inline explicit SavedFields(Section section) : section_(section) {}

  template <class Record>
  SavedFields& add(Record& record) {
    Fields<Record>::list(record, *this);
    return *this;
  }

  template <class T>
  void operator()(T& value, FieldUse use) {
    const int place = section_ == Section::description ? use.described : use.cached;
    if (place != FieldUse::nowhere) entries_.at(place) = {&value, archive_one<T>};
  }

  /// Those from one place up to another.
  inline void archive(Archive& archive, std::size_t first = 0, std::size_t last = capacity) const {
    for (const Entry& entry : std::span(entries_).subspan(first, last - first)) {
      if (entry.value != nullptr) entry.archive(archive, entry.value, section_);
    }
  }

 private:
  static constexpr std::size_t capacity = 40;

  struct Entry {
    void* value = nullptr;
    void (*archive)(Archive&, void*, Section) = nullptr;
  };

  /// In a description, a record inside another is a group, so that it can grow too.
  template <class T>
  static void archive_one(Archive& archive, void* value, Section section) {
    if constexpr (Listed<T>) {
      SavedFields inner(section);
      inner.add(*static_cast<T*>(value));
      if (section == Section::caches) return inner.archive(archive);
      archive.record([&] { inner.archive(archive); });
    } else {
      archive(*static_cast<T*>(value));
    }
  }

  Section section_;
  std::array<Entry, capacity> entries_{};
};

}  // namespace jounce
