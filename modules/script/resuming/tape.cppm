// Values held in memory between a save and the script that they are for. Only running the script
// tells what types it expects, and a tape that does not fit it must not spoil the rest of the save.
module;
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>
module jounce.script:tape;

import jounce.physics;

namespace jounce::inner {

struct Tape {
  [[nodiscard]] inline bool empty() const { return kinds.empty(); }

  /// A letter for each value: i, f, d or t, for the next of that list; and brackets round groups.
  std::string kinds{};
  std::vector<std::int64_t> integers{};
  std::vector<float> floats{};
  std::vector<double> doubles{};
  std::vector<std::string> texts{};
};

/// Writes to the end of a tape, or reads it from its beginning.
class TapeArchive final : public Archive {
 public:
  inline TapeArchive(World& world, Tape& tape, bool reads) : Archive(world, reads), tape_(tape) {}

 private:
  void integer(std::int64_t& value) override;
  void real(float& value) override;
  void real(double& value) override;
  void text(std::string& value) override;
  void open() override;
  void close() override;
  [[nodiscard]] bool at_end() override;

  bool mark(char kind);
  template <class T>
  void transfer(char kind, std::vector<T>& values, std::size_t& next, T& value);

  Tape& tape_;
  std::size_t kind_ = 0, integer_ = 0, float_ = 0, double_ = 0, text_ = 0;  // the next to be read
  int depth_ = 0;
};

}  // namespace jounce::inner
