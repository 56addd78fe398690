// A narrow face on Boost.Asio, which is slow to compile.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <system_error>

namespace jounce::net::udp {

struct Endpoint {
  std::array<std::uint8_t, 16> host{};  // IPv6, or IPv4 mapped into that
  std::uint16_t port = 0;
};

/// It prefers IPv4.
Endpoint look_up(const std::string& host, std::uint16_t port, std::error_code& error);
std::string text_of(const Endpoint& endpoint);

class Socket {
 public:
  struct Received {
    Endpoint from;
    std::size_t size;
  };

  Socket();
  Socket(const Socket&) = delete;
  Socket& operator=(const Socket&) = delete;
  ~Socket();

  std::error_code open(const Endpoint& local);
  [[nodiscard]] Endpoint local() const;
  /// A packet that cannot be sent is lost, as any may be.
  void send(const Endpoint& to, std::span<const std::byte> packet);
  std::optional<Received> receive(std::span<std::byte> buffer);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace jounce::net::udp
