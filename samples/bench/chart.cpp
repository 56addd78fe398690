// The speed tables as a bar chart.
module;
#include <algorithm>
#include <cstddef>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>
module bench;

import jounce;

namespace bench {

void write_chart(const std::vector<Table>& tables, const std::string& path) {
  constexpr std::size_t ratio_column = 3;
  constexpr double longest_bar = 560;
  constexpr float row_height = 34;
  constexpr Color ink = Color::hex(0xe8e8f0);
  const std::vector colors{Color::hex(0xf2a65a), Color::hex(0x6cb4ee)};
  std::vector<const Table*> speeds;
  for (const Table& table : tables) {
    if (table.columns[0] == "scene" && table.columns.size() > ratio_column &&
        speeds.size() < colors.size())
      speeds.push_back(&table);
  }
  if (speeds.empty() || engines().size() < 2)
    throw std::runtime_error("a chart needs scenes that were run beside Box2D");

  double greatest = 1;
  for (const Table* table : speeds) {
    for (const auto& row : table->rows)
      greatest = std::max(greatest, std::get<double>(row[ratio_column]));
  }
  const auto bar_unit = static_cast<float>(longest_bar / greatest);  // pixels for Box2D's speed

  const Vec2 size{760, row_height * static_cast<float>(speeds[0]->rows.size()) + 70};
  SvgRenderer svg({.center = size / 2, .pixels_per_unit = 1, .screen = size, .y_down = true});
  svg.text({12, 20}, "Speed as a multiple of Box2D's, which is the white line", ink);
  for (std::size_t series = 0; series < speeds.size(); ++series) {
    const auto shift = static_cast<float>(series);
    svg.text({140 + 300 * shift, 40},
             speeds[series]->title.substr(speeds[series]->title.find("on ")), colors[series]);
    Vec2 corner{140, 56 + 13 * shift};
    for (const auto& row : speeds[series]->rows) {
      const Vec2 end =
          corner + Vec2{bar_unit * static_cast<float>(std::get<double>(row[ratio_column])), 11};
      svg.fill(Points{corner, {end.x, corner.y}, end, {corner.x, end.y}}, colors[series]);
      svg.text(end + Vec2{5, -1}, text_of(row[ratio_column]), ink);
      if (series == 0) svg.text({12, corner.y + 16}, text_of(row[0]), ink);
      corner.y += row_height;
    }
  }
  draw_line(svg, {140 + bar_unit, 50}, {140 + bar_unit, size.y - 14}, ink);
  write_file(path, svg.document());
}

}  // namespace bench
