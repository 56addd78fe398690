// Objects that lie in an arena but own something outside it. Putting their bytes back is not
// enough, so each checks in with its arena, and a snapshot copies it by its type.
module;
#include <concepts>
#include <cstddef>
#include <map>
#include <memory>
#include <new>
#include <span>
#include <utility>
#include <vector>
export module jounce.arena:guests;

export namespace jounce::rewinding {

class Arena;

/// The arena that an address lies in, or null. Any thread may ask.
[[nodiscard]] Arena* home_of(const void* address) noexcept;

/// A "value" here is whatever the type chooses to keep on the heap.
struct GuestType {
  std::size_t size;
  void* (*copy)(const void* guest);
  /// Leaves the guest owning nothing. Gives a value for `revive` to reuse, or null.
  void* (*evict)(void* guest);
  /// For a guest whose bytes have been put back.
  void (*revive)(void* guest, void* evicted, const void* copy);
  void (*discard)(void* value);
  /// Where its items are, if iterators can point into them.
  std::span<const std::byte> (*items)(const void* guest) = nullptr;
};

/// These do nothing for an object that is in no arena. A guest may check in more than once.
void check_in(void* guest, const GuestType& type);
void check_out(void* guest) noexcept;

class Guests {
 public:
  /// One guest's life. The snapshots that hold it share it, and it lasts as long as they do.
  struct Stay;
  struct Copy {
    std::shared_ptr<Stay> stay{};
    std::shared_ptr<void> value{};
    std::span<const std::byte> items{};
  };
  /// Items that could not be revived where they had been.
  struct Move {
    std::span<const std::byte> from;
    const std::byte* to;
  };
  using Image = std::vector<Copy>;

  void add(void* guest, const GuestType& type);
  void remove(void* guest) noexcept;
  /// Whether the address is within one.
  [[nodiscard]] bool cover(const void* address) const;

  void save(Image& image) const;
  /// Before the arena's bytes are put back, and after.
  void evict_all();
  [[nodiscard]] std::vector<Move> revive(const Image& image);

 private:
  std::map<const std::byte*, std::shared_ptr<Stay>> stays_;
};

template <class T>
struct Copyable {
  static void* copy(const void* guest) { return new T(*static_cast<const T*>(guest)); }
  static void* evict(void* guest) { return new T(std::move(*static_cast<T*>(guest))); }
  static void revive(void* guest, void* evicted, const void* copy) {
    T& revived = *new (guest) T(std::move(*static_cast<T*>(evicted)));
    revived = *static_cast<const T*>(copy);
  }
  static void discard(void* value) { delete static_cast<T*>(value); }
  static std::span<const std::byte> items([[maybe_unused]] const void* guest) {
    if constexpr (requires(T list) { list.data(); }) {
      return std::as_bytes(std::span(*static_cast<const T*>(guest)));
    } else {
      return {};
    }
  }
  static constexpr GuestType type{sizeof(T), copy, evict, revive, discard, items};
};

/// Makes an earlier member of the same struct a guest. It is for a type that a derived one could
/// not stand in for, as `Rewound` does.
template <class T>
class Escort {
 public:
  explicit Escort(T& member) : distance_(bytes_of(this) - bytes_of(&member)) { arrive(); }
  Escort(const Escort& other) noexcept : distance_(other.distance_) { arrive(); }
  Escort& operator=(const Escort&) = default;
  ~Escort() { check_out(member()); }

 private:
  static std::byte* bytes_of(void* object) { return static_cast<std::byte*>(object); }
  void* member() { return bytes_of(this) - distance_; }
  void arrive() { check_in(member(), Copyable<T>::type); }

  std::ptrdiff_t distance_;
};

/// A standard `Base`, such as a vector, that rolls back when it lies in an arena. Iterators stay
/// good: it comes back in the memory that it had or, if it has outgrown that, they are moved too.
template <class Base>
class Rewound : public Base {
 public:
  using rolls_back_with = void;
  using Base::Base;
  using Base::operator=;

  Rewound() = default;
  Rewound(const Base& other) : Base(other) {}
  Rewound(Base&& other) noexcept : Base(std::move(other)) {}
  Rewound(const Rewound& other) : Base(other.base()) {}
  // A guest keeps its own memory, so it is copied where it would be moved.
  Rewound(Rewound&& other) noexcept
      : Base(home_of(&other) != nullptr ? other.base() : Base(std::move(other.base()))) {}
  Rewound& operator=(const Rewound& other) {
    base() = other.base();
    return *this;
  }
  Rewound& operator=(Rewound&& other) noexcept {
    if (home_of(this) != nullptr || home_of(&other) != nullptr) return *this = other;
    base() = std::move(other.base());
    return *this;
  }
  ~Rewound() { check_out(&base()); }

 private:
  Base& base() { return *this; }
  [[nodiscard]] const Base& base() const { return *this; }

  /// A member, so that the inherited constructors check in too.
  struct Arrival {
    explicit Arrival(Base* guest) { check_in(guest, Copyable<Base>::type); }
  };
  [[no_unique_address]] Arrival arrival_{this};
};

}  // namespace jounce::rewinding
