// What the parts of the benchmark share.
module;
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>
export module bench;

import jounce;
import scenes;

export namespace bench {
using namespace jounce;

/// A world of one engine.
class Engine {
 public:
  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  virtual scenes::Stage& stage() = 0;
  /// Of the last step. A peer's are left at zero.
  [[nodiscard]] virtual PhaseTimes times() const { return {}; }

  /// Each gives the number of shapes that it found.
  virtual std::size_t raycast(const Ray& ray) = 0;
  virtual std::size_t cast_circle(float radius, const Ray& ray) = 0;
  virtual std::size_t overlap(const Aabb& box) = 0;
  /// Gives the bytes that it took.
  virtual std::size_t save() = 0;
  virtual void restore() = 0;

  /// The mean of the steps so far.
  [[nodiscard]] double milliseconds_a_step() const {
    return steps_ > 0 ? 1000 * seconds_ / steps_ : 0;
  }
  void count_step(double seconds) {
    seconds_ += seconds;
    ++steps_;
  }

 private:
  double seconds_ = 0;
  int steps_ = 0;
};

using MakeEngine = std::unique_ptr<Engine> (*)(const WorldDef&);

std::unique_ptr<Engine> make_jounce(const WorldDef& def);
/// Of the solver's settings it takes only `substeps`, whose default the engines share.
std::unique_ptr<Engine> make_box2d(const WorldDef& def);
/// Jounce, then Box2D if it was found.
std::vector<MakeEngine> engines();
/// By which compilers, and for which instruction sets.
std::string describe_builds();

/// Runs a scene in a world with this many sub-steps, and gives its milliseconds a step.
using RunWith = FunctionRef<double(int substeps)>;
/// Finds how many sub-steps the peer can take in `budget` milliseconds a step, when its default
/// number takes `at_default`. It never gets fewer than that. If it gets more, the last run was
/// with the number that is returned.
int buy_substeps(double budget, double at_default, RunWith run);

struct Table {
  /// Nothing where a peer is not installed.
  using Cell = std::variant<std::monostate, double, std::string>;

  std::string title;
  std::vector<std::string> columns;
  std::vector<std::vector<Cell>> rows{};
  bool failed = false;
};

/// Jounce's figure, the peer's, and how many times lower Jounce's is.
void add_comparison(std::vector<Table::Cell>& row, const std::vector<double>& figures);
std::string text_of(const Table::Cell& cell);
void print(const Table& table);
void write_file(const std::string& path, const std::string& text);
void write_chart(const std::vector<Table>& tables, const std::string& path);
void write_json(const std::vector<Table>& tables, const std::string& path);
void progress(const std::string& what);

double seconds_of(FunctionRef<void()> work);
/// In use on the heap, or 0 where that cannot be told.
double heap_bytes();

/// From anywhere in a view, and a quarter of its diagonal long.
Ray random_ray(Random& random, const Aabb& view);

/// A `step_limit` of 0 runs each scene in full.
Table measure_speed(const std::vector<scenes::SpeedScene>& list, int threads, int step_limit);
/// With `alone`, the peer is not run.
Table measure_trials(const std::string& title, const std::vector<scenes::Trial>& list, bool alone);
Table measure_costs(const std::vector<scenes::Cost>& list, bool alone);
/// With `alone`, neither the peer nor the reference is run.
std::vector<Table> measure_generated(int first_seed, int count, bool alone);
Table measure_operations();
Table measure_rollback();
Table measure_serial_shares(const std::vector<scenes::SpeedScene>& list, int step_limit);
Table measure_ray_batches();
/// Only the operations with one of `words` in their names, or all if there are none.
Table measure_growth(const std::vector<std::string>& words);
Table measure_large_worlds();
Table measure_scripts();
Table measure_characters();
Table measure_gravity();
Table measure_cloth();
std::vector<Table> measure_destruction();
std::vector<Table> measure_soft_bodies();
Table measure_liquids();
Table measure_fluid_growth();
/// Only in a build with jounce.tiled.
Table measure_maps();

}  // namespace bench
