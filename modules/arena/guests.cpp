module;
#include <cstddef>
#include <functional>
#include <iterator>
#include <map>
#include <memory>
#include <span>
#include <utility>
#include <vector>
module jounce.arena;

namespace jounce::rewinding {

struct Guests::Stay {
  Stay(void* place, const GuestType& kind) : guest(place), type(kind) {}

  void evict() { evicted.reset(type.evict(guest)); }
  [[nodiscard]] std::span<const std::byte> items() const {
    return type.items != nullptr ? type.items(guest) : std::span<const std::byte>();
  }

  void* guest;
  const GuestType& type;
  std::unique_ptr<void, void (*)(void*)> evicted{nullptr, type.discard};
};

void check_in(void* guest, const GuestType& type) {
  if (Arena* home = home_of(guest)) home->guests.add(guest, type);
}

void check_out(void* guest) noexcept {
  if (Arena* home = home_of(guest)) home->guests.remove(guest);
}

void Guests::add(void* guest, const GuestType& type) {
  std::shared_ptr<Stay>& stay = stays_[static_cast<const std::byte*>(guest)];
  if (!stay) stay = std::make_shared<Stay>(guest, type);
}

void Guests::remove(void* guest) noexcept {
  const auto entry = stays_.extract(static_cast<const std::byte*>(guest));
  if (entry && entry.mapped().use_count() > 1) entry.mapped()->evict();
}

bool Guests::cover(const void* address) const {
  const auto* byte = static_cast<const std::byte*>(address);
  const auto after = stays_.upper_bound(byte);
  if (after == stays_.begin()) return false;
  const auto& [first, stay] = *std::prev(after);
  return std::less()(byte, first + stay->type.size);
}

void Guests::save(Image& image) const {
  image.clear();
  for (const auto& [place, stay] : stays_)
    image.push_back({stay, {stay->type.copy(stay->guest), stay->type.discard}, stay->items()});
}

void Guests::evict_all() {
  for (const auto& [place, stay] : std::exchange(stays_, {})) stay->evict();
}

std::vector<Guests::Move> Guests::revive(const Image& image) {
  std::vector<Move> moves;
  for (const auto& [stay, value, items] : image) {
    stay->type.revive(stay->guest, stay->evicted.get(), value.get());
    stay->evicted.reset();
    stays_.emplace_hint(stays_.end(), static_cast<const std::byte*>(stay->guest), stay);
    if (!items.empty() && items.data() != stay->items().data())
      moves.push_back({items, stay->items().data()});
  }
  return moves;
}

}  // namespace jounce::rewinding
