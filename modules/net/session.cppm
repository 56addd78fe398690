// A game that is played online, by rollback.
module;
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>
export module jounce.net:session;

import jounce.save;
import jounce.script;
import :transport;

namespace jounce::net {
class Peer;
}

export namespace jounce::net {

/// One player's inputs: up to 16 in all.
struct Seat {
  std::vector<Axis> axes{};
  std::vector<Button> buttons{};
  /// Held down by the session for as long as somebody is in the seat, so that scripts can tell.
  std::optional<Button> taken{};
};

/// For `Session::host` and `Session::join`.
struct SessionDef {
  /// 2 to 8, each with as many axes and buttons as the others. The host has the first.
  std::vector<Seat> seats{};
  SaveTypes types{};       ///< For joining late.
  std::string game{};      ///< Such as its name and version. A peer with another is refused.
  std::string password{};  ///< Without it, a peer gets no answer.
  /// Steps from when the controls are read to when they act, 0 to 30. More means less rollback.
  int input_delay = 2;
  /// How far it runs ahead of the input that it has, 0 to 120 steps. Beyond that it waits.
  int max_rollback = 24;
  /// Of silence, or of holding the game up. Above 0, up to an hour.
  Seconds timeout = std::chrono::seconds(3);
  /// For a host's first answer. Above 0, up to an hour.
  Seconds connect_timeout = std::chrono::seconds(10);
  bool spectator = false;  ///< For one who joins: to take no seat.

  // The host's decide these.
  /// The world stands still until so many have a seat. From 1 to the number of seats.
  int players_to_start = 2;
  int max_spectators = 8;                    ///< Up to 64.
  int check_interval = 10;                   ///< Steps between comparisons of hashes, 1 to 30.
  std::optional<std::uint64_t> last_step{};  ///< For a game of a fixed length.
};

[[nodiscard]] std::optional<Error> validate(const SessionDef& def);

/// Where a session stands.
enum class Status : std::uint8_t {
  connecting,
  loading,  ///< The host's world is on its way.
  waiting,  ///< For more players.
  running,
  finished,  ///< At `last_step`, and nobody needs any more from this peer.
  ended,     ///< See `Session::ending`.
};

/// Why a peer is out of the game. The values are sent, so they keep their order.
enum class Reason : std::uint8_t {
  left,
  timed_out,       ///< Nothing was heard from it for too long.
  too_slow,        ///< It could not keep up with the game.
  full,            ///< There is no room for another player, or spectator.
  other_revision,  ///< Of `simulation_revision()`.
  other_game,      ///< The host has another `SessionDef::game`, or other seats.
  cannot_load,     ///< The host's world could not be saved, or loaded.
  desync,          ///< The worlds came to differ.
};

/// Where two peers' worlds came to differ.
struct Desync {
  std::uint64_t step = 0;  ///< The first after which the two worlds differed.
  std::string part{};      ///< The first state, body or behavior that did.
};

/// Why a peer is out of the game, or was not let in.
struct Ending {
  Reason reason = Reason::left;
  std::string message{};  ///< A sentence for the player or the log.
  std::optional<Desync> desync{};
};

/// A player or a spectator came or went.
struct SessionEvent {
  enum class Kind : std::uint8_t {
    joined,        ///< A seat is taken from this step on.
    left,          ///< It is empty from this step on.
    disconnected,  ///< Only for the host: a player or a spectator is gone, or was refused.
  };
  Kind kind = Kind::joined;
  std::optional<int> player{};  ///< The index of the seat.
  std::uint64_t step = 0;
  std::optional<Ending> ending{};  ///< For `disconnected`.
};

/// How the connection to one peer is doing.
struct LinkStatistics {
  Address address{};
  std::optional<int> player{};
  Seconds round_trip{};
  Seconds silence{};  ///< Since its last packet.
  float loss = 0;     ///< The share of its recent packets that did not come.
  std::uint64_t bytes_sent = 0;
  std::uint64_t bytes_received = 0;
};

/// How a session has gone so far.
struct SessionStatistics {
  std::vector<LinkStatistics> links{};  ///< To each guest, or to the host.
  float steps_ahead = 0;                ///< Of the host, by estimate.
  std::uint64_t rollbacks = 0;
  std::uint64_t steps_repeated = 0;
  std::uint64_t longest_rollback = 0;  ///< In steps.
  Seconds stalled{};                   ///< In all, waiting for input.
  std::uint64_t packets_dropped = 0;   ///< Malformed, forged, repeated, or from strangers.
};

/// Steps a world in place of `World::advance`, with the input of every player. It guesses that the
/// others hold what they last held, and rolls back when they did not. Guests talk only to the host.
/// The world and the transport must outlive it, and nothing else may change the world.
class Session {
 public:
  /// An `Error` if the definition is wrong, or the world cannot be rolled back.
  [[nodiscard]] static Session host(World& world, Transport& transport, SessionDef def);
  /// Unless the game has yet to begin and the two worlds are alike, it loads the host's.
  [[nodiscard]] static Session join(World& world, Transport& transport, const Address& host,
                                    SessionDef def);
  Session(Session&& other) noexcept;
  Session& operator=(Session&& other) noexcept;
  /// It leaves.
  ~Session();

  /// Set these, or bind keys to them, and never the seats' own. They are in no game's world.
  [[nodiscard]] const Seat& controls() const;
  /// Call it in every frame. It receives, rolls back, takes the steps that are due, and sends.
  /// Gives how many steps forward the world went. `seconds` is the frame's length.
  int advance(float seconds);
  /// `steer` is called each time before the controls are read, with the step that they are for.
  int advance(float seconds, FunctionRef<void(std::uint64_t step)> steer);
  /// Tells the others. When the host leaves, the game is over for all.
  void leave();

  [[nodiscard]] Status status() const;
  [[nodiscard]] const std::optional<Ending>& ending() const;
  /// This machine's seat, once it has one.
  [[nodiscard]] std::optional<int> player() const;
  /// The last step that will not be rolled back.
  [[nodiscard]] std::uint64_t confirmed_step() const;
  /// The latest 256 that have not been taken.
  [[nodiscard]] std::vector<SessionEvent> take_events();
  [[nodiscard]] SessionStatistics statistics() const;

 private:
  explicit Session(std::unique_ptr<Peer> peer);

  std::unique_ptr<Peer> peer_;
};

}  // namespace jounce::net
