// Writing values to a save, and reading them back.
module;
#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>
export module jounce.physics:archive;

import jounce.fields;
import jounce.math;
import :handle;

export namespace jounce {

/// Writes the archive's world, without its behaviors, or replaces it with what is read: settings,
/// bodies, shapes, joints and events. Every later release can read this. If a load fails, the
/// world is left empty.
void archive_world(Archive& archive);
/// What else it takes to go on bit for bit: contacts, sleep and warm starts. Call it straight after
/// `archive_world`, and to read only what the same revision of the simulation wrote.
void archive_world_caches(Archive& archive);

/// Writes values to a save, or reads them back, so that one function can do both:
///
///     void archive(Archive& archive) { archive(fuel, target); }
///
/// It takes numbers, enums, strings, handles, `Random` and durations; types with an `archive` like
/// that one; and optionals, variants, tuples, lists, maps and aggregates of those. Values that an
/// older save lacks are left as they are, so add new ones at the end.
class Archive {
 public:
  Archive(const Archive&) = delete;
  Archive& operator=(const Archive&) = delete;
  virtual ~Archive() = default;

  template <class... T>
  void operator()(T&... values) {
    ((more() ? one(values) : void()), ...);
  }
  /// Groups the values that `contents` archives, so that more can be added to the group later.
  /// False, without calling it, if the save has no more here or has been refused.
  bool record(FunctionRef<void()> contents);

  /// Whether it is sure to take a T.
  template <class T>
  static consteval bool takes() {
    return Test::passes<T>();
  }

  [[nodiscard]] inline bool loading() const { return loading_; }
  [[nodiscard]] inline World& world() const { return world_; }
  /// Refuses the save or the load. The first problem is kept, and nothing more is read.
  void fail(std::string_view problem);
  /// Fails with the problem, if there is one. True if all is well so far.
  bool check(const std::optional<Error>& problem);
  [[nodiscard]] inline const std::optional<Error>& error() const { return error_; }

 protected:
  /// It has failed from the start if the world is in a step.
  Archive(World& world, bool loading);

  // What an encoding must provide.
  virtual void integer(std::int64_t& value) = 0;
  virtual void real(float& value) = 0;
  virtual void real(double& value) = 0;
  virtual void text(std::string& value) = 0;
  virtual void open() = 0;
  /// Passes over what has not been read of the innermost group.
  virtual void close() = 0;
  /// Whether all of the innermost group has been read.
  [[nodiscard]] virtual bool at_end() = 0;

  // Other names for the two functions above the class, which released programs may use.
  inline void describe_physics() { archive_world(*this); }
  inline void physics_caches() { archive_world_caches(*this); }

 private:
  template <class T>
  static constexpr bool archives_itself = requires(T value, Archive& to) { value.archive(to); };

  struct Test {
    template <class T, class... Whole>
    static consteval bool passes() {
      if constexpr (!std::is_default_constructible_v<T> || std::is_const_v<T>) {
        return false;
      } else if constexpr (archives_itself<T> || std::is_integral_v<T> || std::is_enum_v<T> ||
                           std::same_as<T, float> || std::same_as<T, double> || fields::Text<T> ||
                           std::same_as<T, Random> || fields::Duration<T>) {
        return true;
      } else if constexpr (fields::Standard<T> || fields::OwnList<T>) {
        return fields::all_pass<Test, T, Whole...>(fields::parts_of<T>());
      } else if constexpr (fields::Aggregate<T>) {
        return fields::FieldsOf<T>::addressable &&
               fields::all_pass<Test, T, Whole...>(fields::parts_of<T>());
      } else {
        return std::derived_from<T, Handle<T>>;
      }
    }
  };

  [[nodiscard]] inline bool more() { return !error_ && !(loading_ && at_end()); }

  bool begin_record();
  void end_record();

  // No lambdas below: Clang 22 can fail to merge those of a template that two modules instantiate.
  template <class T>
  void one(T& value) {
    if constexpr (archives_itself<T>) {
      if (!begin_record()) return;
      value.archive(*this);
      end_record();
    } else if constexpr (std::is_floating_point_v<T>) {
      real(value);
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      whole(value);
    } else if constexpr (std::derived_from<T, std::string>) {
      text(value);
    } else if constexpr (fields::Text<T>) {
      std::string copy(value.begin(), value.end());
      text(copy);
      if (loading_) value = T(copy.begin(), copy.end());
    } else if constexpr (std::derived_from<T, Handle<T>>) {
      std::uint64_t id = value.id();
      whole(id);
      value.index_ = static_cast<std::uint32_t>(id);
      value.generation_ = static_cast<std::uint32_t>(id >> 32);
      if (loading_) value.state_ = id != 0 ? state() : nullptr;
    } else if constexpr (std::same_as<T, Random> || fields::Duration<T>) {
      wrapped(value);
    } else if (begin_record()) {
      parts(value);
      end_record();
    }
  }

  template <class T>
  void whole(T& value) {
    if constexpr (std::is_enum_v<T> || std::same_as<T, char>) {
      using Base = typename std::conditional_t<std::is_enum_v<T>, std::underlying_type<T>,
                                               std::make_unsigned<char>>::type;
      auto base = static_cast<Base>(value);
      whole(base);
      value = static_cast<T>(base);
    } else {
      auto wide = static_cast<std::int64_t>(+value);
      integer(wide);
      value = static_cast<T>(wide);
      if (static_cast<std::int64_t>(+value) != wide) fail("a number is too large for its place");
    }
  }

  template <class T>
  void wrapped(T& value) {
    if constexpr (fields::Duration<T>) {
      auto count = value.count();
      one(count);
      value = T(count);
    } else {
      auto bits = std::bit_cast<std::uint64_t>(value);
      one(bits);
      value = T(bits);
    }
  }

  template <class T>
  void parts(T& value) {
    if constexpr (fields::Optional<T>) {
      if (loading_) value = more() ? T(std::in_place) : T();
      if (value) one(*value);
    } else if constexpr (fields::Variant<T>) {
      std::size_t index = value.index();
      one(index);
      if (loading_) choose(value, index);
      std::visit(*this, value);
    } else if constexpr (fields::Tuple<T>) {
      std::apply(*this, value);
    } else if constexpr (requires { typename T::mapped_type; }) {
      map(value);
    } else if constexpr (requires { value.push_back(*value.begin()); }) {
      list(value);
    } else if constexpr (fields::List<T>) {
      for (auto& item : value) (*this)(item);
    } else {
      static_assert(std::is_aggregate_v<T>, "Give this type a `void archive(Archive&)`");
      fields::visit_fields(value, *this);
    }
  }

  template <std::size_t Index = 0, class T>
  void choose(T& variant, std::size_t index) {
    if constexpr (Index == std::variant_size_v<T>) {
      fail("a value is of an unknown kind");
    } else if (index == Index) {
      variant.template emplace<Index>();
    } else {
      choose<Index + 1>(variant, index);
    }
  }

  template <class T>
  void list(T& items) {
    if (!loading_) {
      for (auto& item : items) one(item);
      return;
    }
    for (items = T(); more();) {
      if constexpr (requires { items.full(); }) {
        if (items.full()) return fail("a list is too long for its place");
      }
      typename T::value_type item{};
      one(item);
      items.push_back(std::move(item));
    }
  }

  template <class T>
  void map(T& items) {
    using Item = std::pair<typename T::key_type, typename T::mapped_type>;
    if (!loading_) {
      for (Item item : items) one(item);
      return;
    }
    for (items.clear(); more();) {
      Item item{};
      one(item);
      items.insert(items.end(), std::move(item));
    }
  }

  [[nodiscard]] WorldImpl* state() const;

  World& world_;
  bool loading_;
  std::optional<Error> error_;
};

}  // namespace jounce
