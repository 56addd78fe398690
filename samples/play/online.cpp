module;
#include <chrono>
#include <cinttypes>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>
#include <thread>
#include <vector>
module online;

import jounce;
import jounce.net;
import jounce.sdl;
import game;
import view;

namespace game {
namespace {

net::Seat seat_of(const Player& player) {
  const Controls& c = player.controls;
  return {{c.run, c.climb}, {c.jump, c.dash, c.down, c.grab}, player.present};
}

Controls controls_of(const net::Seat& seat) {
  return {seat.axes[0],    seat.buttons[0], seat.buttons[1],
          seat.buttons[2], seat.axes[1],    seat.buttons[3]};
}

net::SessionDef session_def(Game& game, const OnlineDef& online, bool by_itself) {
  net::SessionDef def{.types = save_types(), .game = game.name(), .password = online.password};
  for (const Player& player : game.progress().players) def.seats.push_back(seat_of(player));
  def.players_to_start = by_itself ? 2 : 1;
  if (by_itself) def.last_step = online.steps;
  return def;
}

net::Address local_address(const OnlineDef& def, const std::optional<net::Address>& host) {
  if (host)
    return net::to_string(*host).starts_with('[') ? net::resolve("[::]:0") : net::any_address();
  return net::resolve(def.host.find(':') == std::string::npos ? "0.0.0.0:" + def.host : def.host);
}

std::string news_of(const net::Session& session, const net::Address& local) {
  if (session.status() == net::Status::connecting) return "Connecting";
  if (!session.player()) return "Joining";
  const std::vector<net::LinkStatistics> links = session.statistics().links;
  if (links.empty()) return "Waiting for a second player on port " + std::to_string(local.port);
  if (links[0].silence > std::chrono::milliseconds(500)) return "The connection is interrupted";
  return "Ping " + std::to_string(static_cast<int>(1000 * links[0].round_trip.count())) + " ms";
}

void report(net::Session& session) {
  for (const net::SessionEvent& event : session.take_events()) {
    if (event.ending) std::fprintf(stderr, "play: %s\n", event.ending->message.c_str());
  }
  if (session.status() == net::Status::ended) Error(session.ending()->message).raise();
}

void play_by_itself(net::Session& session, Game& game, View& view, std::size_t player) {
  Pilot pilot;
  const Controls controls = controls_of(session.controls());
  for (auto due = std::chrono::steady_clock::now(); session.status() != net::Status::finished;) {
    const Seconds step(game.world().step_time());
    std::this_thread::sleep_until(due +=
                                  std::chrono::duration_cast<std::chrono::nanoseconds>(step));
    session.advance(step.count(),
                    [&](std::uint64_t) { pilot.steer(game, controls, game.hero(player)); });
    report(session);
    view.update(step.count());
  }
  std::fprintf(stderr, "play: the hash after step %" PRIu64 " is %016" PRIx64 "\n",
               game.world().step_count(), game.world().state_hash());
}

}  // namespace

void play_online(sdl::Window& window, Game& game, const OnlineDef& def) {
  if (!def.host.empty() && !def.join.empty()) Error("give --host or --join, and not both").raise();
  const auto host = def.join.empty() ? std::nullopt : std::optional(net::resolve(def.join));
  net::UdpTransport udp(local_address(def, host));
  const net::SessionDef rules = session_def(game, def, !window.on_screen());
  net::Session session = host ? net::Session::join(game.world(), udp, *host, rules)
                              : net::Session::host(game.world(), udp, rules);
  const std::size_t player = host ? 1 : 0;
  View view(window, game, player);
  Hud hud{.debug = def.debug};
  const auto draw = [&] {
    hud.online = news_of(session, udp.address());
    view.draw(hud);
  };
  if (!window.on_screen()) {
    play_by_itself(session, game, view, player);
    return draw();
  }

  sdl::Input input;
  bind_controls(input, controls_of(session.controls()));
  for (float seconds = 0; input.poll() && !input.pressed(sdl::Key::escape);
       seconds = window.present()) {
    session.advance(seconds);
    report(session);
    update_hud(hud, input);
    view.update(seconds);
    draw();
  }
}

}  // namespace game
