// A guest finds its way in, loads the host's world if it must, and keeps time with the host.
module;
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "../wire/messages.hpp"
#include "../wire/seal.hpp"
module jounce.net;

import jounce.check;
import jounce.save;
import jounce.script;
import :bulk;
import :connection;
import :desync;
import :peer;
import :timeline;

namespace jounce::net {
namespace {

/// Steps of input that it takes ahead of its world.
constexpr std::uint64_t max_backlog = 8192;
/// Steps. A spectator stays this far behind its input, so that jitter does not stop it.
constexpr double spectator_buffer = 4;

class Guest final : public Peer {
 public:
  Guest(World& world, Transport& transport, const Address& host, SessionDef def)
      : Peer(world, transport, std::move(def), wire::Direction::to_host),
        host_(host),
        hello_{.nonce = wire::random_number(),
               .revision = simulation_revision(),
               .game = game_hash(),
               .world_hash = world.state_hash(),
               .spectator = def_.spectator} {
    max_rollback_ = 0;  // until it has a seat, it guesses nothing
  }

  void leave() override { end({Reason::left, "The guest has left."}); }

  [[nodiscard]] Status status() const override {
    if (finished_) return Status::finished;
    if (ending_) return Status::ended;
    if (!orders_) return Status::connecting;
    if (!has_world_) return Status::loading;
    return orders_->started ? Status::running : Status::waiting;
  }

  [[nodiscard]] SessionStatistics statistics() const override {
    SessionStatistics figures = Peer::statistics();
    if (link_ && orders_) {
      figures.links.push_back(link_->statistics(now_));
      figures.links.back().player = 0;
    }
    if (has_world_) figures.steps_ahead = static_cast<float>(own_clock() - host_clock_);
    return figures;
  }

 private:
  bool receive(const Address& from, std::span<const std::byte> packet) override {
    if (from != host_ || ending_) return false;
    std::optional<Connection::Arrival> arrival = link_ ? link_->open(packet, now_) : std::nullopt;
    if (!arrival) return !orders_ && hear_answer(packet);
    if (const auto* update = std::get_if<wire::Update>(&arrival->message))
      return hear(*update, arrival->newest);
    if (const auto* farewell = std::get_if<wire::Farewell>(&arrival->message))
      ending_ = ending_of(*farewell);
    const auto* chunk = std::get_if<wire::Chunk>(&arrival->message);
    if (chunk != nullptr && cargo_) cargo_->take(*chunk);
    return chunk != nullptr || ending_.has_value();
  }

  bool hear_answer(std::span<const std::byte> packet) {
    const std::optional<Message> message = porch_.open(packet);
    if (!message) return false;
    if (const auto* challenge = std::get_if<wire::Challenge>(&*message);
        challenge != nullptr && challenge->nonce == hello_.nonce) {
      hello_.cookie = challenge->cookie;
      link_.emplace(transport_, host_, password_, *challenge, wire::Direction::to_host, now_);
      return true;
    }
    if (const auto* refusal = std::get_if<wire::Farewell>(&*message);
        refusal != nullptr && refusal->nonce == hello_.nonce)
      ending_ = ending_of(*refusal);
    return ending_.has_value();
  }

  [[nodiscard]] bool are_sound(const wire::Orders& orders) const {
    return orders.check_interval >= 1 && orders.check_interval <= max_check_interval &&
           orders.player.value_or(0) < timeline_.players() &&
           (!orders.first_step || orders.player) &&
           (!orders.offer || orders.offer->size <= max_cargo_size);
  }

  bool hear(const wire::Update& update, bool newest) {
    const auto* orders = std::get_if<wire::Orders>(&update.side);
    if (orders == nullptr || !are_sound(*orders) || update.wanted.size() != timeline_.players())
      return false;
    if (newest) obey(*orders, update);
    for (const wire::Run& run : update.runs) {
      std::uint64_t end = timeline_.step() + max_backlog;
      if (run.player == player_) end = std::min(end, first_step_);
      if (has_world_) take_run(run, end, false);
    }
    return true;
  }

  void obey(const wire::Orders& orders, const wire::Update& update) {
    orders_ = orders;
    def_.last_step = orders.last_step ? std::optional(orders.last_step->number) : std::nullopt;
    if (const std::optional<wire::Offer>& offer = orders.offer) {
      const bool is_wanted = (offer->cargo == wire::Cargo::evidence) == has_world_;
      if (is_wanted && !cargo_) cargo_.emplace(*offer);
    }
    if (!player_ && orders.player && orders.first_step) {
      player_ = *orders.player;
      first_step_ = orders.first_step->number;
      max_rollback_ = static_cast<std::uint64_t>(def_.max_rollback);
    }
    if (player_) acknowledged_ = update.wanted[static_cast<std::size_t>(*player_)].number;

    // The host is half a round trip further on than it said. Small differences are jitter.
    constexpr double gain = 0.1, most_jitter = 10;
    const double heard = static_cast<double>(update.step.number) +
                         (orders.started ? link_->round_trip() / 2 * step_rate() : 0);
    host_clock_ =
        std::abs(heard - host_clock_) > most_jitter ? heard : std::lerp(host_clock_, heard, gain);
  }

  void attend(double seconds) override {
    const bool has_given_all = !player_ || ending_ || acknowledged_ > timeline_.step();
    finished_ =
        finished_ || (has_world_ && timeline_.confirmed() == def_.last_step && has_given_all);
    if (ending_) return;
    if (!orders_ || !link_) {
      if (now_ > def_.connect_timeout.count())
        ending_ = {Reason::timed_out, join({"There was no answer from ", to_string(host_),
                                            ". Check the address and the password."})};
      return;
    }
    if (link_->silence(now_) > def_.timeout.count())
      return end({Reason::timed_out, "Nothing was heard from the host for too long."});
    if (orders_->started) host_clock_ += seconds * step_rate();
    if (!has_world_ && !cargo_ && !orders_->offer) begin(*orders_, hello_.world_hash);
    if (cargo_ && cargo_->complete()) has_world_ ? judge(*cargo_) : load_world(*orders_, *cargo_);
    for (std::size_t player = 0; player < timeline_.players(); ++player)
      timeline_.forget_before(
          player, static_cast<int>(player) == player_ ? acknowledged_ : timeline_.step() + 1);
  }

  void load_world(const wire::Orders& orders, const Receiver& save) {
    if (const std::optional<Error> error = try_load(world_, save.bytes(), def_.types))
      return end({Reason::cannot_load, error->what()});
    timeline_.begin(orders.check_interval);  // the old snapshots are of another game
    begin(orders, save.offer().hash);
    cargo_.reset();
  }

  void begin(const wire::Orders& orders, std::uint64_t hash) {
    if (world_.step_count() != orders.begin.number || world_.state_hash() != hash)
      return end({Reason::cannot_load,
                  "The host's world did not load as it was saved. Every script must be Resumable "
                  "for a player to join late."});
    timeline_.begin(orders.check_interval);
    has_world_ = true;
  }

  void judge(const Receiver& evidence) {
    const auto steps = wire::parse_evidence(evidence.bytes());
    end(ending_for(
        first_difference(world_, timeline_, steps.value_or(std::vector<wire::Evidence>()))));
  }

  void end(const Ending& ending) {
    if (ending_) return;
    ending_ = ending;
    if (link_) send_farewell(*link_, ending);
  }

  [[nodiscard]] double own_clock() const { return static_cast<double>(timeline_.step()) + credit_; }

  // It closes a twentieth of the gap in each step.
  [[nodiscard]] double pace() const override {
    constexpr double gain = 0.05, slowest = 0.5, fastest = 8;
    if (!has_world_ || !orders_ || !orders_->started || cargo_) return 0;
    const double target =
        player_ ? host_clock_ : static_cast<double>(timeline_.known()) - spectator_buffer;
    return std::clamp(1 + gain * (target - own_clock()), slowest, fastest);
  }

  void give_input(std::uint64_t last_step, Steer steer) override {
    if (player_ && timeline_[static_cast<std::size_t>(*player_)].end() >= first_step_)
      read_controls(static_cast<std::size_t>(*player_), last_step, steer);
  }

  [[nodiscard]] bool has_caught_up() const {
    // The input of another guest takes up to this long to reach the host.
    constexpr double slack = 0.5;
    const double behind = (host_clock_ - own_clock()) / step_rate();
    return has_world_ && link_ && behind <= slack + link_->round_trip();
  }

  void send() override {
    constexpr std::size_t checksums_repeated = 4;
    if (ending_) return;
    if (!orders_ || !link_) return porch_.send(host_, hello_);
    wire::Report report{.ready = has_caught_up()};
    if (cargo_) report.receipt = cargo_->receipt();
    const std::deque<wire::Checksum>& checksums = timeline_.checksums();
    report.checksums.assign(checksums.end() - static_cast<std::ptrdiff_t>(
                                                  std::min(checksums.size(), checksums_repeated)),
                            checksums.end());
    std::vector<StepRange> ranges(timeline_.players());
    if (player_)
      ranges[static_cast<std::size_t>(*player_)] = {std::max(acknowledged_, first_step_),
                                                    std::numeric_limits<std::uint64_t>::max()};
    send_update(*link_, {.side = std::move(report)}, ranges);
  }

  Address host_;
  wire::Hello hello_;
  std::optional<Connection> link_;
  std::optional<wire::Orders> orders_;  // the latest
  std::optional<Receiver> cargo_;
  bool has_world_ = false, finished_ = false;
  std::uint64_t first_step_ = 0;    // whose input it gives
  std::uint64_t acknowledged_ = 0;  // the first of its own that the host lacks
  double host_clock_ = 0;           // in steps, by estimate
};

}  // namespace

std::unique_ptr<Peer> make_guest(World& world, Transport& transport, const Address& host,
                                 SessionDef def) {
  return std::make_unique<Guest>(world, transport, host, std::move(def));
}

}  // namespace jounce::net
