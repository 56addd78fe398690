// The host lets guests in, relays their input, and gives the input of empty seats itself. So it
// alone decides in which step a player comes or goes, and no agreement is needed.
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

/// Seconds. The longest that joining may take, and the farthest that a spectator may lag.
constexpr double max_lag = 60;
/// Steps. More than the longest input delay and rollback.
constexpr std::uint64_t max_lead = 256;
/// To those who are not yet guests, between two frames.
constexpr int max_answers = 32;

struct Member {
  Connection link;
  std::optional<std::size_t> player{};
  std::uint64_t begin = 0;
  double admitted = 0;
  std::optional<Sender> cargo{};
  std::vector<std::uint64_t> wanted{};  // by player, as it last said
  std::uint64_t step = 0;               // likewise
  bool ready = false;
  std::optional<std::uint64_t> first_step{};  // once it has its seat
  std::vector<wire::Checksum> checksums{};
  std::uint64_t agreed = 0;  // the last step whose hash did
  std::optional<std::uint64_t> differed{};
  double deadline = 0;    // for its verdict on that
  double holding_up = 0;  // seconds for which the game has waited for it, less those it has not
  std::optional<Ending> ending{};
};

struct Applicant {
  Address address;
  wire::Hello hello;
};

struct SavedWorld {
  std::uint64_t step = 0;
  std::uint64_t hash = 0;
  double made = 0;
  std::shared_ptr<const wire::Bytes> bytes{};
  std::string problem{};
};

class Host final : public Peer {
 public:
  Host(World& world, Transport& transport, SessionDef def)
      : Peer(world, transport, std::move(def), wire::Direction::to_guest),
        secret_(wire::derive(password_, wire::random_number(), wire::random_number(),
                             wire::Direction::to_guest)),
        first_hash_(world.state_hash()) {
    player_ = 0;
  }

  void leave() override {
    if (ending_) return;
    ending_ = {Reason::left, "The host has left."};
    for (Member& member : members_) send_farewell(member.link, *ending_);
    members_.clear();
  }

  [[nodiscard]] Status status() const override {
    if (ending_) return Status::ended;
    if (!started_) return Status::waiting;
    const auto has_all = [&](const Member& member) {
      return member.step >= timeline_.step() && std::ranges::min(member.wanted) > timeline_.step();
    };
    return timeline_.confirmed() == def_.last_step && std::ranges::all_of(members_, has_all)
               ? Status::finished
               : Status::running;
  }

  [[nodiscard]] SessionStatistics statistics() const override {
    SessionStatistics figures = Peer::statistics();
    for (const Member& member : members_) {
      figures.links.push_back(member.link.statistics(now_));
      if (member.player) figures.links.back().player = static_cast<int>(*member.player);
    }
    return figures;
  }

 private:
  bool receive(const Address& from, std::span<const std::byte> packet) override {
    const auto member =
        std::ranges::find(members_, from, [](const Member& m) { return m.link.address(); });
    if (member == members_.end()) return !ending_ && greet(from, packet);
    const std::optional<Connection::Arrival> arrival = member->link.open(packet, now_);
    if (!arrival) return false;
    if (const auto* farewell = std::get_if<wire::Farewell>(&arrival->message))
      member->ending = ending_of(*farewell);
    if (const auto* update = std::get_if<wire::Update>(&arrival->message))
      return hear(*member, *update, arrival->newest);
    return member->ending.has_value();
  }

  // A cookie is good until somebody leaves, so the hello of one who has cannot be used again.
  [[nodiscard]] wire::Challenge challenge_for(const Address& address, std::uint64_t nonce) const {
    const std::uint64_t salt = wire::keyed_hash(secret_, {nonce, address.port}, address.host);
    return {nonce, wire::keyed_hash(secret_, {salt, departures_}), salt};
  }

  bool greet(const Address& from, std::span<const std::byte> packet) {
    const std::optional<Message> message = porch_.open(packet);
    const auto* hello = message ? std::get_if<wire::Hello>(&*message) : nullptr;
    if (hello == nullptr) return false;
    const wire::Challenge challenge = challenge_for(from, hello->nonce);
    if (hello->cookie != challenge.cookie) {
      if (++challenges_ <= max_answers) porch_.send(from, challenge);
      return challenges_ <= max_answers;
    }
    if (applicants_.size() == max_answers ||
        std::ranges::find(applicants_, from, &Applicant::address) != applicants_.end())
      return false;
    applicants_.push_back({from, *hello});
    return true;
  }

  bool hear(Member& member, const wire::Update& update, bool newest) {
    const auto* report = std::get_if<wire::Report>(&update.side);
    if (report == nullptr || update.wanted.size() != timeline_.players()) return false;
    for (const wire::Run& run : update.runs) {
      if (started_ && member.first_step && run.player == member.player)
        take_run(run, timeline_.step() + max_lead, true);
    }
    if (!newest) return true;
    if (member.cargo && report->receipt) member.cargo->acknowledge(*report->receipt);
    // Until it has loaded, it speaks of the world that it had before.
    if (member.cargo && (member.differed || report->receipt)) return true;
    member.cargo.reset();
    member.ready = member.ready || report->ready;
    member.step = update.step.number;
    member.checksums = report->checksums;
    for (std::size_t player = 0; player < timeline_.players(); ++player)
      member.wanted[player] =
          std::clamp(update.wanted[player].number, member.wanted[player], timeline_[player].end());
    return true;
  }

  void attend(double seconds) override {
    challenges_ = 0;
    for (const Applicant& applicant : std::exchange(applicants_, {})) consider(applicant);
    for (Member& member : members_) {
      if (!member.ending && !member.differed) compare_hashes(member);
      if (!member.ending) member.ending = fault_of(member, seconds);
      if (member.player && member.ready && !member.first_step && !member.differed) seat(member);
      if (member.ending) dismiss(member);
    }
    std::erase_if(members_, [](const Member& member) { return member.ending.has_value(); });
    const auto seated =
        std::ranges::count_if(members_, [](const Member& m) { return m.first_step.has_value(); });
    started_ = started_ || 1 + seated >= def_.players_to_start;
    forget_input();
  }

  [[nodiscard]] std::optional<std::size_t> free_seat() const {
    for (std::size_t player = 1; player < timeline_.players(); ++player) {
      if (std::ranges::find(members_, player, &Member::player) == members_.end()) return player;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Ending> objection_to(const wire::Hello& hello) const {
    if (hello.revision != simulation_revision())
      return Ending{Reason::other_revision,
                    "The host's release of Jounce has another simulation_revision()."};
    if (hello.game != game_hash())
      return Ending{Reason::other_game, "The host has another game, or other seats."};
    const auto spectators =
        std::ranges::count_if(members_, [](const Member& m) { return !m.player; });
    if (hello.spectator ? spectators >= def_.max_spectators : !free_seat())
      return Ending{Reason::full, hello.spectator ? "There is no room for another spectator."
                                                  : "Every seat is taken."};
    return std::nullopt;
  }

  void consider(const Applicant& applicant) {
    const auto& [address, hello] = applicant;
    std::optional<Ending> refusal = objection_to(hello);
    const bool needs_save = started_ || hello.world_hash != first_hash_;
    if (!refusal && needs_save && !saved_world().bytes)
      refusal = {Reason::cannot_load, saved_->problem};
    if (refusal) {
      porch_.send(address, farewell_for(*refusal, hello.nonce));
      if (std::exchange(last_refused_, hello.nonce) != hello.nonce)
        note({SessionEvent::Kind::disconnected, {}, timeline_.step(), refusal});
      return;
    }
    Member member{{transport_, address, password_, challenge_for(address, hello.nonce),
                   wire::Direction::to_guest, now_}};
    if (!hello.spectator) member.player = free_seat();
    member.begin = member.agreed = needs_save ? saved_->step : timeline_.step();
    member.admitted = now_;
    member.wanted.assign(timeline_.players(), member.begin + 1);
    if (needs_save) member.cargo.emplace(wire::Cargo::save, saved_->bytes, saved_->hash);
    members_.push_back(std::move(member));
  }

  /// At a confirmed step. However many ask, it makes one a second.
  const SavedWorld& saved_world() {
    if (saved_) return *saved_;
    SavedWorld saved{.step = timeline_.confirmed(), .made = now_};
    timeline_.look_at(saved.step, [&] {
      const std::vector<std::string> missing = unsavable(world_, def_.types);
      if (!missing.empty()) {
        saved.problem = "The host cannot save its world for one who joins: " + missing.front();
        return;
      }
      saved.hash = world_.state_hash();
      saved.bytes = std::make_shared<const wire::Bytes>(save_bytes(world_, def_.types));
    });
    if (saved.bytes && saved.bytes->size() > max_cargo_size)
      saved = {.step = saved.step, .made = now_, .problem = "The host's world is over 16 MiB."};
    return saved_.emplace(std::move(saved));
  }

  // The seat stays empty for as long as it takes the news to reach the guest and its input to come.
  void seat(Member& member) {
    constexpr double spare_steps = 10;
    const std::size_t player = member.player.value_or(0);
    const double margin = started_ ? spare_steps + member.link.round_trip() * step_rate() : 0;
    member.first_step =
        timeline_[player].end() + std::min(static_cast<std::uint64_t>(margin), max_lead / 2);
    while (timeline_[player].end() < *member.first_step) append(player, {});
  }

  void compare_hashes(Member& member) {
    const auto step_of = [](const wire::Checksum& checksum) { return checksum.step.number; };
    for (const auto& [step, hash] : member.checksums) {
      const auto own = std::ranges::lower_bound(timeline_.checksums(), step.number, {}, step_of);
      if (step.number <= member.agreed || own == timeline_.checksums().end() ||
          step_of(*own) != step.number)
        continue;
      if (own->hash == hash) {
        member.agreed = step.number;
        continue;
      }
      member.differed = step.number;
      member.deadline = now_ + max_lag;
      member.first_step.reset();
      wire::Bytes evidence =
          wire::encode(gather_evidence(world_, timeline_, member.agreed, step.number));
      if (evidence.size() > max_cargo_size) member.ending = ending_for({step.number});
      member.cargo.emplace(wire::Cargo::evidence,
                           std::make_shared<const wire::Bytes>(std::move(evidence)));
      return;
    }
  }

  std::optional<Ending> fault_of(Member& member, double seconds) const {
    const double timeout = def_.timeout.count();
    const bool silent = member.link.silence(now_) > timeout;
    if (member.differed)
      return silent || now_ > member.deadline ? std::optional(ending_for({*member.differed}))
                                              : std::nullopt;
    if (silent) return Ending{Reason::timed_out, "Nothing was heard from the guest for too long."};

    const bool is_awaited =
        stalled_ && member.first_step &&
        timeline_[member.player.value_or(0)].end() + max_rollback_ <= timeline_.step() + 1;
    member.holding_up = std::max(0.0, member.holding_up + (is_awaited ? seconds : -seconds));
    const double lag = (static_cast<double>(timeline_.step()) -
                        static_cast<double>(std::ranges::min(member.wanted))) /
                       step_rate();
    if (member.holding_up > timeout || lag > max_lag ||
        (!member.ready && now_ - member.admitted > max_lag))
      return Ending{Reason::too_slow, "The guest could not keep up with the game."};
    return std::nullopt;
  }

  void dismiss(Member& member) {
    ++departures_;
    send_farewell(member.link, *member.ending);
    const auto player =
        member.player ? std::optional(static_cast<int>(*member.player)) : std::nullopt;
    note({SessionEvent::Kind::disconnected, player, timeline_.step(), member.ending});
  }

  void forget_input() {
    if (saved_ && now_ - saved_->made > 1) saved_.reset();
    for (std::size_t player = 0; player < timeline_.players(); ++player) {
      std::uint64_t needed = saved_ ? saved_->step + 1 : std::numeric_limits<std::uint64_t>::max();
      for (const Member& member : members_) needed = std::min(needed, member.wanted[player]);
      timeline_.forget_before(player, needed);
    }
  }

  [[nodiscard]] double pace() const override { return started_ ? 1 : 0; }

  void give_input(std::uint64_t last_step, Steer steer) override {
    read_controls(0, last_step, steer);
    for (std::size_t player = 1; player < timeline_.players(); ++player) {
      const auto member = std::ranges::find(members_, player, &Member::player);
      if (member != members_.end() && member->first_step) continue;
      while (timeline_[player].end() <= last_step) append(player, {});
    }
  }

  void send() override {
    for (Member& member : members_) {
      wire::Orders orders{{member.begin}, started_, static_cast<std::uint8_t>(def_.check_interval)};
      if (def_.last_step) orders.last_step = {*def_.last_step};
      if (member.player) orders.player = static_cast<std::uint8_t>(*member.player);
      if (member.first_step) orders.first_step = {*member.first_step};
      if (member.cargo) orders.offer = member.cargo->offer();
      std::vector<StepRange> ranges;
      for (std::size_t player = 0; !member.cargo && player < timeline_.players(); ++player) {
        const bool is_own = player == member.player && member.first_step;
        ranges.push_back(
            {member.wanted[player], is_own ? *member.first_step : timeline_[player].end()});
      }
      send_update(member.link, {.side = orders}, ranges);
      if (member.cargo) member.cargo->send(member.link, now_);
    }
  }

  wire::Key secret_;
  std::uint64_t first_hash_;
  bool started_ = false;
  std::vector<Member> members_;
  std::vector<Applicant> applicants_;
  std::optional<SavedWorld> saved_;
  std::uint64_t departures_ = 0, last_refused_ = 0;
  int challenges_ = 0;
};

}  // namespace

std::unique_ptr<Peer> make_host(World& world, Transport& transport, SessionDef def) {
  return std::make_unique<Host>(world, transport, std::move(def));
}

}  // namespace jounce::net
