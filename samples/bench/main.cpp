#include <algorithm>
#include <charconv>
#include <cstdio>
#include <exception>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "options.hpp"

import bench;
import scenes;

namespace {

using Names = std::vector<std::string>;
using Show = std::function<void(const bench::Table&)>;

template <class Scene>
Names names_of(const std::vector<Scene>& list) {
  Names names;
  names.reserve(list.size());
  for (const Scene& scene : list) names.emplace_back(scene.name);
  return names;
}

void check_names(const Names& names, const Names& known) {
  for (const std::string& name : names) {
    if (std::ranges::find(known, name) != known.end()) continue;
    std::string message = "there is no scene \"" + name + "\"; there are:";
    for (const std::string& other : known) message += " " + other;
    throw std::runtime_error(message);
  }
}

/// Those of `list` that are named, or all if none is.
template <class Scene>
std::vector<Scene> named(const std::vector<Scene>& list, const Names& names) {
  if (names.empty()) return list;
  std::vector<Scene> chosen;
  for (const std::string& name : names) {
    const auto found = std::ranges::find(list, name, &Scene::name);
    if (found != list.end()) chosen.push_back(*found);
  }
  return chosen;
}

std::vector<scenes::SpeedScene> scenes_named(const Names& names) {
  std::vector<scenes::SpeedScene> known = scenes::standard_scenes();
  if (names.empty()) return known;
  for (const scenes::SpeedScene& scene : scenes::unusual_scenes()) known.push_back(scene);
  check_names(names, names_of(known));
  return named(known, names);
}

void show_structures(const Names& names, bool alone, const Show& show) {
  Names known = names_of(scenes::structures());
  for (const std::string& name : names_of(scenes::structure_costs())) known.push_back(name);
  check_names(names, known);
  if (const auto list = named(scenes::structures(), names); !list.empty())
    show(bench::measure_trials("Structures at default settings", list, alone));
  if (const auto list = named(scenes::structure_costs(), names); !list.empty())
    show(bench::measure_costs(list, alone));
}

int count_in(const Names& words) {
  constexpr int usual = 500;
  constexpr int most = 1'000'000;
  if (words.empty()) return usual;
  const std::string& word = words.front();
  int count = 0;
  const char* const end = std::from_chars(word.data(), word.data() + word.size(), count).ptr;
  if (words.size() > 1 || end != word.data() + word.size() || count < 1 || count > most)
    throw std::runtime_error("--generated takes one count, from 1 to " + std::to_string(most));
  return count;
}

struct Request {
  Names names;
  std::string json;
  std::string chart;
  int threads = 0;
  int steps = 0;
  int seed = 0;
  bool accuracy = false;
  bool structures = false;
  bool generated = false;
  bool alone = false;
  bool unusual = false;
  bool serial = false;
  bool operations = false;
  bool growth = false;
  bool scripts = false;
  bool characters = false;
  bool behaviors = false;
  bool destruction = false;
  bool soft_bodies = false;
  bool maps = false;
  bool fluids = false;
};

std::optional<int> parse(int argc, char** argv, Request& request) {
  return samples::parse_options(
      argc, argv,
      "Measures Jounce, beside Box2D and SquidTasks if they were found. By default, on the ten "
      "standard scenes.",
      {{"scenes", &request.names,
        "Only these scenes, structures or operations, or this many generated ones"},
       {"--threads", &request.threads, "Only on this many threads, not on 1 and then 2"},
       {"--steps", &request.steps, "At most this many steps of each scene"},
       {"--accuracy", &request.accuracy, "The accuracy trials"},
       {"--structures", &request.structures, "Walls, towers, machines and bridges under strain"},
       {"--generated", &request.generated,
        "Structures made from seeds: 500, unless a count follows"},
       {"--seed", &request.seed, "The first of those seeds"},
       {"--alone", &request.alone, "Run trials and structures only in Jounce at its defaults"},
       {"--unusual", &request.unusual, "Small, quiet and oddly shaped worlds"},
       {"--serial", &request.serial,
        "The share of each scene's step that only one thread works on"},
       {"--operations", &request.operations, "Queries, snapshots, rollback and creation"},
       {"--growth", &request.growth,
        "Every operation at ten times the size, and a million bodies; or the operations named"},
       {"--fluids", &request.fluids, "Liquids, beside LiquidFun if it was found, and sand"},
       {"--scripts", &request.scripts, "100,000 scripts"},
       {"--characters", &request.characters, "Running and jumping characters"},
       {"--behaviors", &request.behaviors, "Mutual gravity and cloth"},
       {"--destruction", &request.destruction, "Carving, slicing and breaking"},
       {"--soft-bodies", &request.soft_bodies, "A soft block under a load, and heaps"},
#ifdef WITH_TILED
       {"--maps", &request.maps, "Loading large Tiled maps"},
#endif
       {"--chart", &request.chart, "Also draw the scenes' ratios in this SVG file"},
       {"--json", &request.json, "Also write the tables to this file"}});
}

void measure(const Request& request, const Show& show) {
  const bool takes_names = request.structures || request.generated || request.growth;
  const bool other = request.accuracy || takes_names || request.operations || request.scripts ||
                     request.characters || request.behaviors || request.destruction ||
                     request.soft_bodies || request.fluids || request.maps;
  if (request.unusual || request.serial || (!request.names.empty() && !takes_names) || !other) {
    const auto list = request.unusual ? scenes::unusual_scenes() : scenes_named(request.names);
    if (request.serial) {
      show(bench::measure_serial_shares(list, request.steps));
    } else {
      for (const int count : request.threads > 0 ? std::vector{request.threads} : std::vector{1, 2})
        show(bench::measure_speed(list, count, request.steps));
    }
  }
  if (request.accuracy)
    show(bench::measure_trials("Accuracy at default settings", scenes::trials(), request.alone));
  if (request.structures) show_structures(request.names, request.alone, show);
  if (request.generated) {
    for (const bench::Table& table :
         bench::measure_generated(request.seed, count_in(request.names), request.alone))
      show(table);
  }
  if (request.operations) {
    show(bench::measure_operations());
    show(bench::measure_rollback());
    show(bench::measure_ray_batches());
  }
  if (request.growth) show(bench::measure_growth(request.names));
  if (request.growth && request.names.empty()) show(bench::measure_large_worlds());
  if (request.fluids) show(bench::measure_liquids());
  if (request.fluids) show(bench::measure_fluid_growth());
  if (request.scripts) show(bench::measure_scripts());
  if (request.characters) show(bench::measure_characters());
  if (request.behaviors) show(bench::measure_gravity());
  if (request.behaviors) show(bench::measure_cloth());
  if (request.destruction) std::ranges::for_each(bench::measure_destruction(), show);
  if (request.soft_bodies) std::ranges::for_each(bench::measure_soft_bodies(), show);
#ifdef WITH_TILED
  if (request.maps) show(bench::measure_maps());
#endif
}

}  // namespace

int main(int argc, char** argv) try {
  Request request;
  if (const auto stop = parse(argc, argv, request)) return *stop;
  std::puts(bench::describe_builds().c_str());
  std::vector<bench::Table> tables;
  measure(request, [&](const bench::Table& table) {
    bench::print(table);
    tables.push_back(table);
  });
  if (!request.json.empty()) bench::write_json(tables, request.json);
  if (!request.chart.empty()) bench::write_chart(tables, request.chart);
  if (std::ranges::any_of(tables, &bench::Table::failed))
    throw std::runtime_error("a result above is wrong");
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "bench: %s\n", error.what());
  return 1;
}
