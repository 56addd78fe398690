// Command-line options for the samples: a narrow face on CLI11, which is slow to compile.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace samples {

struct Option {
  std::string name;  ///< With dashes, or without for a positional argument.
  /// A flag, a count (never negative), a word, or a list of words.
  std::variant<bool*, int*, std::string*, std::vector<std::string>*> value;
  std::string help;
};

/// Gives the program's exit code if it should stop: after `--help`, or on a mistake.
std::optional<int> parse_options(int argc, char** argv, const std::string& about,
                                 const std::vector<Option>& options);

}  // namespace samples
