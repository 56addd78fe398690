// One end of a connection that speaks the protocol by hand, and so can say anything. Include this
// after wire/messages.hpp and wire/seal.hpp, and after importing jounce.net.
#pragma once

namespace match {
namespace wire = jounce::net::wire;

class Impostor {
 public:
  Impostor(jounce::net::SimulatedNetwork& network, wire::Direction outward)
      : endpoint(network.add()), outward_(outward) {}

  /// With the keys of the connection, once there is a challenge.
  void send_body(std::span<const std::byte> body, bool connected = true) {
    endpoint.transport.send(other, wire::seal(key(outward_, connected), body));
  }
  void send(decltype(wire::Packet::message) message, bool connected = true) {
    send_body(wire::encode(wire::Packet{++sequence, 0, {}, std::move(message)}), connected);
  }

  /// The latest message of a type among all that are waiting.
  template <class Message>
  std::optional<Message> receive(bool connected = false) {
    using enum wire::Direction;
    std::array<std::byte, jounce::net::max_packet_size> buffer{};
    std::optional<Message> latest;
    while (const auto datagram = endpoint.transport.receive(buffer)) {
      other = datagram->from;
      const auto body = wire::unseal(key(outward_ == to_host ? to_guest : to_host, connected),
                                     std::span(buffer).first(datagram->size));
      const auto packet = body ? wire::parse_packet(*body) : std::nullopt;
      if (packet && std::holds_alternative<Message>(packet->message))
        latest = std::get<Message>(packet->message);
    }
    return latest;
  }

  jounce::net::SimulatedNetwork::Endpoint endpoint;
  jounce::net::Address other;
  wire::Challenge challenge;
  std::uint64_t sequence = 0;

 private:
  [[nodiscard]] wire::Key key(wire::Direction direction, bool connected) const {
    return wire::derive(wire::key_from(""), connected ? challenge.nonce : 0,
                        connected ? challenge.salt : 0, direction);
  }

  wire::Direction outward_;
};

/// What a guest with this game says first.
inline wire::Hello hello_of(Game& game) {
  jounce::net::SimulatedNetwork network;
  Impostor host(network, wire::Direction::to_guest);
  auto guest = jounce::net::Session::join(game.world, network.add().transport,
                                          host.endpoint.address, game.def);
  guest.advance(tick);
  return host.receive<wire::Hello>().value();
}

/// Says hello twice, and leaves the host's answer waiting.
inline void knock(Impostor& guest, jounce::net::Session& host, wire::Hello hello) {
  guest.send(hello, false);
  advance(host);
  guest.challenge = guest.receive<wire::Challenge>().value();
  hello.cookie = guest.challenge.cookie;
  guest.send(hello, false);
  advance(host);
}

}  // namespace match
