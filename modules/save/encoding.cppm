// Values as bytes. The encoding is a subset of CBOR (RFC 8949), so common tools can show a payload.
module;
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
module jounce.save:encoding;

import jounce.character;
import :container;

namespace jounce {

class Encoding : public Archive {
 public:
  [[nodiscard]] inline Problem problem() const {
    return error() ? Problem(error()->what()) : std::nullopt;
  }

 protected:
  inline Encoding(World& world, bool loading) : Archive(world, loading) {}
};

class Writer final : public Encoding {
 public:
  inline explicit Writer(World& world) : Encoding(world, false) {}

  Bytes bytes;

 private:
  void integer(std::int64_t& value) override;
  void real(float& value) override;
  void real(double& value) override;
  void text(std::string& value) override;
  void open() override;
  void close() override;
  [[nodiscard]] bool at_end() override { return false; }

  void put(std::uint8_t first, std::uint64_t argument, int size);
  void put_head(std::uint8_t major, std::uint64_t argument);

  int depth_ = 0;
};

class Reader final : public Encoding {
 public:
  inline Reader(World& world, std::span<const std::byte> bytes)
      : Encoding(world, true), rest_(bytes) {}

 private:
  struct Head {
    std::uint8_t first = 0;
    std::uint64_t argument = 0;
  };

  void integer(std::int64_t& value) override;
  void real(float& value) override;
  void real(double& value) override;
  void text(std::string& value) override;
  void open() override;
  void close() override;
  [[nodiscard]] bool at_end() override;

  std::span<const std::byte> take(std::uint64_t count);
  Head take_head();
  bool expect(bool found, const char* what);

  std::span<const std::byte> rest_;
  int depth_ = 0;
};

}  // namespace jounce
