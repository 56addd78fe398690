#include <algorithm>
#include <cstdio>
#include <exception>
#include <stdexcept>
#include <string>
#include <vector>

#include "options.hpp"

import bench;
import scenes;

namespace {

std::vector<scenes::SpeedScene> scenes_named(const std::vector<std::string>& names) {
  std::vector<scenes::SpeedScene> known = scenes::standard_scenes();
  if (names.empty()) return known;
  for (const scenes::SpeedScene& scene : scenes::unusual_scenes()) known.push_back(scene);
  std::vector<scenes::SpeedScene> chosen;
  for (const std::string& name : names) {
    const auto found = std::ranges::find(known, name, &scenes::SpeedScene::name);
    if (found == known.end()) {
      std::string message = "there is no scene \"" + name + "\"; there are:";
      for (const scenes::SpeedScene& scene : known) message += " " + std::string(scene.name);
      throw std::runtime_error(message);
    }
    chosen.push_back(*found);
  }
  return chosen;
}

}  // namespace

int main(int argc, char** argv) try {
  std::vector<std::string> names;
  std::string json;
  std::string chart;
  int threads = 0;
  int steps = 0;
  bool accuracy = false;
  bool unusual = false;
  bool operations = false;
  bool scripts = false;
  bool characters = false;
  bool behaviors = false;
  bool maps = false;
  const auto stop = samples::parse_options(
      argc, argv,
      "Measures Jounce, beside Box2D and SquidTasks if they were found. By default, on the ten "
      "standard scenes.",
      {{"scenes", &names, "Only these scenes"},
       {"--threads", &threads, "Only on this many threads, not on 1 and then 2"},
       {"--steps", &steps, "At most this many steps of each scene"},
       {"--accuracy", &accuracy, "The accuracy trials"},
       {"--unusual", &unusual, "Small, quiet and oddly shaped worlds"},
       {"--operations", &operations,
        "Queries, snapshots, creation, and growth to a million bodies"},
       {"--scripts", &scripts, "100,000 scripts"},
       {"--characters", &characters, "Running and jumping characters"},
       {"--behaviors", &behaviors, "Mutual gravity and cloth"},
#ifdef WITH_TILED
       {"--maps", &maps, "Loading large Tiled maps"},
#endif
       {"--chart", &chart, "Also draw the scenes' ratios in this SVG file"},
       {"--json", &json, "Also write the tables to this file"}});
  if (stop) return *stop;

  std::vector<bench::Table> tables;
  const auto show = [&](const bench::Table& table) {
    bench::print(table);
    tables.push_back(table);
  };
  if (bench::engines().size() == 1)
    std::puts("Box2D 3.2 was not found, so Jounce runs alone; see docs/performance.md.");
  if (unusual || !names.empty() ||
      !(accuracy || operations || scripts || characters || behaviors || maps)) {
    const auto list = unusual ? scenes::unusual_scenes() : scenes_named(names);
    for (const int count : threads > 0 ? std::vector{threads} : std::vector{1, 2})
      show(bench::measure_speed(list, count, steps));
  }
  if (accuracy) show(bench::measure_accuracy());
  if (operations) show(bench::measure_operations());
  if (operations) show(bench::measure_growth());
  if (scripts) show(bench::measure_scripts());
  if (characters) show(bench::measure_characters());
  if (behaviors) show(bench::measure_gravity());
  if (behaviors) show(bench::measure_cloth());
#ifdef WITH_TILED
  if (maps) show(bench::measure_maps());
#endif
  if (!json.empty()) bench::write_json(tables, json);
  if (!chart.empty()) bench::write_chart(tables, chart);
  if (std::ranges::any_of(tables, &bench::Table::failed))
    throw std::runtime_error("a result above is wrong");
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "bench: %s\n", error.what());
  return 1;
}
