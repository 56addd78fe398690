module;
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "../wire/messages.hpp"
module jounce.net;

import :bulk;
import :connection;

namespace jounce::net {
namespace {

constexpr std::size_t word_bits = 64;
constexpr std::size_t window = word_bits * wire::Receipt().later.size();

std::size_t chunks_in(std::size_t size) { return (size + wire::chunk_size - 1) / wire::chunk_size; }

template <class Byte>
std::span<Byte> chunk_of(std::span<Byte> all, std::size_t index) {
  const std::span rest = all.subspan(index * wire::chunk_size);
  return rest.first(std::min(rest.size(), wire::chunk_size));
}

}  // namespace

Sender::Sender(wire::Cargo cargo, std::shared_ptr<const wire::Bytes> bytes, std::uint64_t hash)
    : offer_{cargo, static_cast<std::uint32_t>(bytes->size()), hash},
      bytes_(std::move(bytes)),
      sent_(chunks_in(offer_.size)) {}

void Sender::acknowledge(const wire::Receipt& receipt) {
  if (receipt.cargo == offer_.cargo) receipt_ = receipt;
}

void Sender::send(Connection& connection, double now) {
  constexpr int max_at_once = 16;  // a megabyte a second at 60 Hz
  const double patience = 1.5 * connection.round_trip() + 0.05;
  if (!receipt_ || receipt_->first_missing >= sent_.size()) return;
  const std::size_t count = std::min(window, sent_.size() - receipt_->first_missing);
  for (std::size_t i = 0, sent = 0; i < count && sent < max_at_once; ++i) {
    const std::size_t index = receipt_->first_missing + i;
    if ((receipt_->later[i / word_bits] >> i % word_bits & 1) != 0 ||
        (sent_[index] && now - *sent_[index] < patience))
      continue;
    const std::span bytes = chunk_of(std::span(*bytes_), index);
    connection.send(
        wire::Chunk{offer_.cargo, static_cast<std::uint32_t>(index), {bytes.begin(), bytes.end()}},
        now);
    sent_[index] = now;
    ++sent;
  }
}

Receiver::Receiver(const wire::Offer& offer)
    : offer_(offer), bytes_(offer.size), has_(chunks_in(offer.size)) {}

void Receiver::take(const wire::Chunk& chunk) {
  if (chunk.cargo != offer_.cargo || chunk.index >= has_.size()) return;
  const std::span place = chunk_of(std::span(bytes_), chunk.index);
  if (place.size() != chunk.bytes.size()) return;
  std::ranges::copy(chunk.bytes, place.begin());
  has_[chunk.index] = true;
  while (!complete() && has_[first_missing_]) ++first_missing_;
}

wire::Receipt Receiver::receipt() const {
  wire::Receipt receipt{offer_.cargo, first_missing_};
  for (std::size_t i = 0; i < std::min(window, has_.size() - first_missing_); ++i)
    receipt.later[i / word_bits] |= std::uint64_t{has_[first_missing_ + i]} << i % word_bits;
  return receipt;
}

}  // namespace jounce::net
