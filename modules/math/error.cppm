// The exception that the engine throws.
module;
#include <stdexcept>
#include <string>
export module jounce.math:error;

export namespace jounce {

/// What every misuse of the engine throws. The message names the argument and its value, and the
/// call has changed nothing.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message);

  /// Throws this error or, in an engine built without exceptions, prints it and aborts.
  [[noreturn]] void raise() const;
};

}  // namespace jounce
