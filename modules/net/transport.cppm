// How packets travel.
module;
#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>
export module jounce.net:transport;

import jounce.physics;

export namespace jounce::net {

/// An IPv6 address, or an IPv4 one as ::ffff:a.b.c.d, and a port. To a transport of your own, it is
/// any 18 bytes that name a peer.
struct Address {
  std::array<std::uint8_t, 16> host{};
  std::uint16_t port = 0;

  bool operator==(const Address&) const = default;
};

/// Looks up "name:port", "1.2.3.4:port" or "[::1]:port". An `Error` if there is no such host.
[[nodiscard]] Address resolve(std::string_view text);
/// On every IPv4 interface. With port 0, the system chooses one.
[[nodiscard]] Address any_address(std::uint16_t port = 0);
[[nodiscard]] std::string to_string(const Address& address);

/// No packet of a session is longer.
inline constexpr std::size_t max_packet_size = 1200;

/// A packet that was received.
struct Datagram {
  Address from{};
  std::size_t size = 0;  ///< In bytes.
};

/// Carries packets, which it may lose, repeat or reorder. It must never block.
class Transport {
 public:
  Transport() = default;
  Transport(const Transport&) = delete;
  Transport& operator=(const Transport&) = delete;
  virtual ~Transport();

  virtual void send(const Address& to, std::span<const std::byte> packet) = 0;
  /// Puts the next packet in the buffer, or as much of it as fits.
  virtual std::optional<Datagram> receive(std::span<std::byte> buffer) = 0;
  /// Its session calls this with the time that has passed.
  virtual void advance(float seconds);
};

/// Sends and receives through a UDP socket.
class UdpTransport final : public Transport {
 public:
  /// An `Error` if the address cannot be listened on. One on "[::]:port" speaks both IPv6 and IPv4.
  explicit UdpTransport(const Address& local = any_address());
  ~UdpTransport() override;

  [[nodiscard]] Address address() const;
  void send(const Address& to, std::span<const std::byte> packet) override;
  std::optional<Datagram> receive(std::span<std::byte> buffer) override;

 private:
  struct Socket;
  std::unique_ptr<Socket> socket_;
};

/// How bad a `BadLink` is.
struct LinkDef {
  Seconds delay{};    ///< Each way. Up to a minute.
  Seconds jitter{};   ///< The most that a packet is early or late. Up to a minute.
  float loss = 0;     ///< The share of packets that are lost, from 0 to 1.
  float repeats = 0;  ///< The share that come twice, from 0 to 1.
  std::uint64_t seed = 1;
};

[[nodiscard]] std::optional<Error> validate(const LinkDef& def);

/// Delays and loses what is sent through another transport, which must outlive it.
class BadLink final : public Transport {
 public:
  BadLink(Transport& inner, const LinkDef& def);

  void send(const Address& to, std::span<const std::byte> packet) override;
  std::optional<Datagram> receive(std::span<std::byte> buffer) override;
  void advance(float seconds) override;

 private:
  struct Held {
    Address to;
    std::vector<std::byte> bytes;
  };

  Transport& inner_;
  LinkDef def_;
  Random random_;
  double now_ = 0;
  std::multimap<double, Held> held_;  // by when each goes on
};

/// Any number of peers within one process, each behind a `BadLink`.
class SimulatedNetwork {
 public:
  struct Endpoint {
    Transport& transport;
    Address address;
  };

  explicit SimulatedNetwork(const LinkDef& def = {});
  SimulatedNetwork(const SimulatedNetwork&) = delete;
  SimulatedNetwork& operator=(const SimulatedNetwork&) = delete;
  ~SimulatedNetwork();

  /// It lasts as long as the network.
  Endpoint add();
  /// With a link of its own for what it sends.
  Endpoint add(const LinkDef& def);

 private:
  class Mailbox;

  LinkDef def_;
  std::vector<std::unique_ptr<Mailbox>> mailboxes_;
  std::deque<BadLink> links_;
};

}  // namespace jounce::net
