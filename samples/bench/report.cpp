// Clocks, and printing tables.
module;
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <variant>
#include <vector>
#ifdef __GLIBC__
#include <malloc.h>
#endif
module bench;

import jounce;

namespace bench {

std::string text_of(const Table::Cell& cell) {
  if (const auto* words = std::get_if<std::string>(&cell)) return *words;
  const auto* number = std::get_if<double>(&cell);
  if (number == nullptr) return "-";
  const double size = std::abs(*number);
  const int decimals = size >= 100 || size == std::floor(size) ? 0
                       : size >= 10                            ? 1
                       : size >= 0.1                           ? 2
                                                               : 3;
  std::string text(32, ' ');
  text.resize(std::min<std::size_t>(
      31, std::snprintf(text.data(), text.size(), "%.*f", decimals, *number)));
  return text;
}

void add_comparison(std::vector<Table::Cell>& row, const std::vector<double>& figures) {
  row.emplace_back(figures[0]);
  row.push_back(figures.size() > 1 ? Table::Cell(figures[1]) : Table::Cell());
  row.push_back(figures.size() > 1 && figures[0] > 0 ? Table::Cell(figures[1] / figures[0])
                                                     : Table::Cell());
}

void print(const Table& table) {
  std::vector<std::vector<std::string>> lines{table.columns, {table.columns.size(), "---"}};
  for (const auto& row : table.rows) {
    lines.emplace_back(table.columns.size());
    std::ranges::transform(row, lines.back().begin(), text_of);
  }
  std::vector<int> widths(table.columns.size());
  for (const auto& line : lines) {
    for (std::size_t i = 0; i < widths.size(); ++i)
      widths[i] = std::max(widths[i], static_cast<int>(line[i].size()));
  }
  progress("");
  std::printf("\n%s\n\n", table.title.c_str());
  for (const auto& line : lines) {
    for (std::size_t i = 0; i < widths.size(); ++i)
      std::printf("| %*s ", i == 0 ? -widths[i] : widths[i], line[i].c_str());
    std::printf("|\n");
  }
  std::fflush(stdout);
}

void write_json(const std::vector<Table>& tables, const std::string& path) {
  nlohmann::ordered_json all = nlohmann::ordered_json::object();
  for (const Table& table : tables) {
    for (const auto& row : table.rows) {
      nlohmann::ordered_json& entry = all[table.title].emplace_back();
      for (std::size_t i = 0; i < row.size(); ++i) {
        if (const auto* number = std::get_if<double>(&row[i])) entry[table.columns[i]] = *number;
        if (const auto* words = std::get_if<std::string>(&row[i])) entry[table.columns[i]] = *words;
      }
    }
  }
  write_file(path, all.dump(2) + '\n');
}

void write_file(const std::string& path, const std::string& text) {
  std::ofstream file(path);
  if (!(file << text << std::flush)) throw std::runtime_error("cannot write " + path);
}

void progress(const std::string& what) { std::fprintf(stderr, "%-50s\r", what.c_str()); }

double seconds_of(FunctionRef<void()> work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double heap_bytes() {
#ifdef __GLIBC__
  const auto info = mallinfo2();
  return static_cast<double>(info.uordblks + info.hblkhd);
#else
  return 0;
#endif
}

}  // namespace bench
