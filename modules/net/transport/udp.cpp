module;
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <system_error>

#include "socket.hpp"
module jounce.net;

import jounce.check;
import jounce.physics;

namespace jounce::net {
namespace {

udp::Endpoint endpoint_of(const Address& address) { return {address.host, address.port}; }
Address address_of(const udp::Endpoint& endpoint) { return {endpoint.host, endpoint.port}; }

}  // namespace

Address resolve(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  const std::string_view digits = colon != text.npos ? text.substr(colon + 1) : "";
  std::uint16_t port = 0;
  const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), port);
  if (colon == 0 || problem != std::errc() || end != digits.data() + digits.size())
    Error(join({"net::resolve: \"", text, "\" is not a host, a colon and a port up to 65535"}))
        .raise();
  std::string_view host = text.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  std::error_code error;
  const udp::Endpoint found = udp::look_up(std::string(host), port, error);
  if (error) Error(join({"net::resolve: \"", text, "\": ", error.message()})).raise();
  return address_of(found);
}

Address any_address(std::uint16_t port) {
  return {{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff, 0, 0, 0, 0}, port};
}

std::string to_string(const Address& address) { return udp::text_of(endpoint_of(address)); }

struct UdpTransport::Socket : udp::Socket {};

UdpTransport::UdpTransport(const Address& local) : socket_(std::make_unique<Socket>()) {
  if (const std::error_code error = socket_->open(endpoint_of(local)))
    Error(join({"UdpTransport: cannot listen on ", to_string(local), ": ", error.message()}))
        .raise();
}

UdpTransport::~UdpTransport() = default;

Address UdpTransport::address() const { return address_of(socket_->local()); }

void UdpTransport::send(const Address& to, std::span<const std::byte> packet) {
  socket_->send(endpoint_of(to), packet);
}

std::optional<Datagram> UdpTransport::receive(std::span<std::byte> buffer) {
  const auto received = socket_->receive(buffer);
  return received ? std::optional(Datagram{address_of(received->from), received->size})
                  : std::nullopt;
}

}  // namespace jounce::net
