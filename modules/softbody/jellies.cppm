// What is kept of each soft body, and the behavior that keeps it.
module;
#include <any>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>
module jounce.softbody:jellies;

import jounce.script;
import :anatomy;
import :jelly;

namespace jounce::softbody {

/// The body of one edge of the border.
struct Patch {
  Body body{};
  Shape shape{};
  std::array<Vec2, 2> axis{};  // of its capsule, in its own frame
  float length = 0;            // of the edge, as its inertia has it
  float spin = 0;              // that its nodes last gave it
};

struct Node {
  Body body{};
  Shape flesh{};    // a disc that meets nothing, for queries and water to find; only within
  Vec2 velocity{};  // that it was last given. What its bodies have gained since is an impulse
};

/// The shape that an element has lately had, turned back to how it lay at rest.
struct Memory {
  float mean = 1;  // |a|
  Vec2 shear{};    // b
};

struct Touch {
  Body other{};
  bool sensor = false;
};

struct Blow {
  Body other{};
  std::uint64_t step = 0;  // the last in which it went on
};

struct Parts {
  Body owner{};
  Substance substance{};
  Material material{};
  Filter filter{};
  std::vector<Node> nodes{};
  std::vector<Patch> skin{};       // by edge
  std::vector<Memory> memories{};  // by element
  std::vector<Joint> seams{};      // that keep neighbouring patches from colliding
  std::vector<Touch> touches{};
  std::vector<Blow> blows{};
  bool asleep = false;
  bool folded = false;   // its border crosses itself, so it does not collide with itself
  bool twisted = false;  // and its elements turn full circle along a border
  bool recount = false;  // its touches may have changed
};

/// The positions of a soft body's nodes.
struct Layout {
  PrecisePoint origin{};
  std::vector<Vec2> points{};
};

struct Record : Parts {
  std::shared_ptr<const Anatomy> anatomy{};

  /// Whether all its bodies are still what it made them.
  [[nodiscard]] bool intact() const;
  [[nodiscard]] bool sleeping() const;
  /// From its first node.
  void locate(Layout& layout) const;
  [[nodiscard]] Layout layout() const;
  /// Of its nodes, with all that has been done to its bodies since the last solve.
  [[nodiscard]] std::vector<Vec2> velocities() const;
  [[nodiscard]] Filter skin_filter() const;
  template <class Visit>
  inline void for_each_body(Visit visit) const {
    for (const Node& node : nodes) visit(node.body);
    for (const Patch& patch : skin) visit(patch.body);
  }

  /// Adds the bodies that it lacks, like `like`, and fits them all to its anatomy, its layout and
  /// its nodes' velocities.
  void build(const Layout& layout, BodyDef like);
  /// After a solve: makes the skin and the nodes agree again.
  void follow(Layout& layout);
  /// Gives the skin the motion of the nodes.
  void move_with(const Layout& layout);
  void destroy_bodies() const;
};

/// Ties a soft body's bodies together in the solver.
class Elastic final : public control::Coupling {
 public:
  /// `least_rate` is of sub-steps, for the speeds about it.
  void load(const Record& record, float step_time, float least_rate = 0);
  /// The sub-steps a second that keep it stable.
  [[nodiscard]] float substep_rate() const;
  /// If it has been solved since it was loaded from this record, hands back the velocities.
  bool store(Record& record);

  void begin(float seconds) override;
  void accelerate(std::span<control::CoupledBody> bodies) override;
  void constrain(std::span<control::CoupledBody> bodies) override;

 private:
  /// An element that is near one of the limits of its stretch.
  struct Strained {
    const Element* element;
    Deformation unit;
    float least, most;
  };

  void move(std::span<const control::CoupledBody> bodies);
  void damp();
  void find_stresses();
  void add_stresses();
  void untwist();
  void gather(std::span<const control::CoupledBody> bodies);
  void limit(const Element& element, Deformation gradient, float slack);
  void keep_area();
  void scatter(std::span<control::CoupledBody> bodies);

  std::shared_ptr<const Anatomy> anatomy_;
  Substance substance_;
  float step_time_ = 0;
  float passing_ = 0;    // the stiffness that relaxes, over that which lasts
  float frequency_ = 0;  // radians a second, of its fastest mode at most
  float rate_ = 0;
  float sleep_speed_ = 0;
  Layout start_;
  std::vector<Node> nodes_;
  std::vector<Patch> skin_;
  std::vector<Memory> memories_;

  float time_ = 0;  // of a sub-step
  bool twisted_ = false;
  bool touching_ = false;
  int substep_ = 0;
  int stride_ = 1;  // the sub-steps for which stresses are kept
  std::vector<Vec2> positions_, velocities_, impulses_;
  std::vector<Vec2> ahead_, stresses_;  // where those were found, and their impulses
  std::vector<Vec2> levers_;            // by edge
  std::vector<float> spins_;            // likewise
  std::vector<Strained> strained_;
};

/// An edge's patch turns at the dot product of this with the velocity of `to` less that of `from`.
Vec2 lever_of(Vec2 along, const Patch& patch);

/// What a tear leaves: the heaviest piece first, and none if nothing tore.
struct Tear {
  std::vector<Record> pieces{};
  PrecisePoint point{};
};
/// Where it is overstrained.
Tear tear(const Record& record, const Layout& layout);
/// Along a line, in the layout's frame.
Tear cut(const Record& record, const Layout& layout, Vec2 from, Vec2 to);

/// A joint that lets a patch lie in the body that a pin holds it to.
struct Exemption {
  Joint pin{};
  Joint filter{};
};

class Jellies final : public JellySystem {
 public:
  /// It runs last, so that it sees all that other behaviors have done to its bodies.
  static constexpr int after_all_behaviors = -1'000'000;

  inline Jellies() { set_priority(after_all_behaviors); }
  static Jellies& of(World& world);
  /// Null if the world has none.
  static Jellies* in(const World& world);

  [[nodiscard]] bool permanent() const override { return true; }
  void added(World& world) override;
  void removed(World& world) override;
  void before_step(World& world) override;
  void before_solve(World& world) override;
  void after_solve(World& world) override;
  void hash(Hasher& hasher) const override;
  std::optional<Error> snapshot(std::any& slot) const override;
  void restore(const std::any& slot) override;
  void archive(Archive& archive) override;

  Jelly add(Record record);
  void destroy(Body owner);
  /// Puts the pieces in the place of what they were torn from, and gives those that are new.
  Results<Jelly> replace(Tear tear);
  /// That of one of its bodies, or null.
  Record* find(Body body);
  /// An `Error` that names `call` if the handle is stale.
  static Record& record_of(const Jelly& jelly, std::string_view call);
  Jelly handle_of(const Record& record);
  Joint pin(Body node, Body to);
  void exempt(const Record& record, Joint pin);
  [[nodiscard]] inline std::span<const Record> records() const { return state_.records; }
  [[nodiscard]] inline std::span<const JellyEvent> events() const { return state_.events; }

 private:
  struct Shared {
    Body ground{};  // for pins
    std::vector<Exemption> exemptions{};
    std::vector<Joint> rescues{};      // that draw things out of each other, for one step
    std::vector<JellyEvent> events{};  // of the last step
    std::vector<JellyEvent> coming{};
  };
  struct Kept : Shared {
    std::vector<Record> records{};
  };
  struct Entry {
    Body body{};
    Index record = none;
  };

  void enter(Index record);
  void take_out(Index record);
  void reindex();
  void drop_broken(bool thoroughly);
  void untangle();
  void report();
  void report_hits();
  void report_touches(Record& record);
  /// A soft body's owner, or the body itself.
  Body whole_of(Body body);

  Kept state_;
  std::vector<Entry> entries_;  // by body
  std::vector<std::shared_ptr<Elastic>> elastics_;
  std::vector<Body> coupled_;  // the owner that each of those was loaded from, in this step
  std::vector<Body> bodies_;
  Layout layout_;
  Subscription stepped_;
};

}  // namespace jounce::softbody
