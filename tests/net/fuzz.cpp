// Feeds the parsers, and then a host and a guest, through connections with the right keys. The
// input is the bodies of packets, each after a byte that gives its length.
#include <algorithm>
#include <array>
#include <chrono>
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include "../../modules/net/wire/messages.hpp"
#include "../../modules/net/wire/seal.hpp"

import jounce;
import jounce.net;
#include "match.hpp"
// After that.
#include "impostor.hpp"
using namespace match;

namespace {

using Input = std::span<const std::byte>;

void check_parsers(Input bytes) {
  if (const auto packet = wire::parse_packet(bytes)) {
    const wire::Bytes again = wire::encode(*packet);
    if (wire::encode(wire::parse_packet(again).value()) != again) std::abort();
  }
  static_cast<void>(wire::parse_evidence(bytes));
  static_cast<void>(wire::parse_frames(bytes, bytes.size() % wire::max_inputs + 1));
}

void feed(Impostor& impostor, net::Session& session, Input input) {
  for (int packets = 0; !input.empty() && packets < 16; ++packets) {
    const Input body =
        input.subspan(1, std::min(std::to_integer<std::size_t>(input[0]), input.size() - 1));
    input = input.subspan(1 + body.size());
    check_parsers(body);
    if (const auto packet = wire::parse_packet(body)) impostor.send(packet->message);
    impostor.send_body(body, packets % 2 == 0);
    advance(session);
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const Input input = std::as_bytes(std::span(data, size));
  check_parsers(input);
  static Game game(2, 0);
  static const Snapshot beginning = game.world.snapshot();
  game.world.restore(beginning);
  static const wire::Hello hello = hello_of(game);
  game.def.check_interval = 1;

  net::SimulatedNetwork network;
  const bool is_host = size % 2 == 0;
  Impostor impostor(network, is_host ? wire::Direction::to_host : wire::Direction::to_guest);
  const auto [transport, address] = network.add();
  impostor.other = address;
  net::Session session =
      is_host ? net::Session::host(game.world, transport, game.def)
              : net::Session::join(game.world, transport, impostor.endpoint.address, game.def);
  if (is_host) {
    knock(impostor, session, hello);
  } else {
    advance(session);
    impostor.challenge = {impostor.receive<wire::Hello>().value().nonce, 1, 2};
    impostor.send(impostor.challenge, false);
  }
  feed(impostor, session, input);
  return 0;
}
