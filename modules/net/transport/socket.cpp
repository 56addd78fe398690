#include "socket.hpp"

#include <algorithm>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/udp.hpp>
#include <boost/asio/ip/v6_only.hpp>

namespace jounce::net::udp {
namespace {

namespace asio = boost::asio;
using Udp = asio::ip::udp;

Endpoint from_asio(const Udp::endpoint& endpoint) {
  const asio::ip::address address = endpoint.address();
  const asio::ip::address_v6 wide =
      address.is_v4() ? asio::ip::make_address_v6(asio::ip::v4_mapped, address.to_v4())
                      : address.to_v6();
  Endpoint result{.port = endpoint.port()};
  std::ranges::copy(wide.to_bytes(), result.host.begin());
  return result;
}

Udp::endpoint to_asio(const Endpoint& endpoint, bool keep_mapped = false) {
  const asio::ip::address_v6 wide(endpoint.host);
  if (keep_mapped || !wide.is_v4_mapped()) return {wide, endpoint.port};
  return {asio::ip::make_address_v4(asio::ip::v4_mapped, wide), endpoint.port};
}

}  // namespace

Endpoint look_up(const std::string& host, std::uint16_t port, std::error_code& error) {
  asio::io_context context;
  boost::system::error_code problem;
  const auto found = Udp::resolver(context).resolve(host, std::to_string(port),
                                                    Udp::resolver::numeric_service, problem);
  error = problem;
  if (problem) return {};
  const auto narrow = std::ranges::find_if(
      found, [](const auto& entry) { return entry.endpoint().address().is_v4(); });
  return from_asio((narrow != found.end() ? narrow : found.begin())->endpoint());
}

std::string text_of(const Endpoint& endpoint) {
  const asio::ip::address address = to_asio(endpoint).address();
  return (address.is_v4() ? address.to_string() : "[" + address.to_string() + "]") + ":" +
         std::to_string(endpoint.port);
}

struct Socket::Parts {
  asio::io_context context;
  Udp::socket socket{context};
  bool wide = false;
};

Socket::Socket() : parts_(std::make_unique<Parts>()) {}
Socket::~Socket() = default;

// NOLINTBEGIN(bugprone-unused-return-value): Asio gives each error back as well as setting it
std::error_code Socket::open(const Endpoint& local) {
  constexpr int buffer_bytes = 1 << 20;  // enough for a frame's worth of a save, or of a flood
  const Udp::endpoint endpoint = to_asio(local);
  boost::system::error_code error, optional;
  parts_->wide = endpoint.address().is_v6();
  parts_->socket.open(endpoint.protocol(), error);
  if (error) return error;
  if (parts_->wide) parts_->socket.set_option(asio::ip::v6_only(false), optional);
  parts_->socket.set_option(Udp::socket::receive_buffer_size(buffer_bytes), optional);
  parts_->socket.non_blocking(true, error);
  if (!error) parts_->socket.bind(endpoint, error);
  return error;
}
// NOLINTEND(bugprone-unused-return-value)

Endpoint Socket::local() const {
  boost::system::error_code ignored;
  return from_asio(parts_->socket.local_endpoint(ignored));
}

void Socket::send(const Endpoint& to, std::span<const std::byte> packet) {
  boost::system::error_code ignored;
  parts_->socket.send_to(asio::buffer(packet.data(), packet.size()), to_asio(to, parts_->wide), 0,
                         ignored);
}

std::optional<Socket::Received> Socket::receive(std::span<std::byte> buffer) {
  Udp::endpoint from;
  boost::system::error_code error;
  const std::size_t size =
      parts_->socket.receive_from(asio::buffer(buffer.data(), buffer.size()), from, 0, error);
  if (error == asio::error::would_block) return std::nullopt;
  // Windows reports a packet that is too long, and one of ours that was refused, as errors.
  return Received{from_asio(from), error ? 0 : size};
}

}  // namespace jounce::net::udp
