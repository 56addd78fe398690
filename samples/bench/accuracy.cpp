module;
#include <functional>
#include <memory>
#include <string>
#include <variant>
#include <vector>
module bench;

import jounce;
import scenes;

namespace bench {

Table measure_accuracy() {
  Table table{"Accuracy at default settings", {"trial", "figure", "limit", "Jounce", "Box2D"}};
  for (const scenes::Trial& trial : scenes::trials()) {
    progress(std::string(trial.name));
    std::vector<Table::Cell> row{std::string(trial.name), std::string(trial.figure),
                                 double{trial.must}};
    for (const MakeEngine make : engines())
      row.emplace_back(double{trial.build(make(trial.world())->stage(), {})()});
    table.failed = table.failed || !(std::get<double>(row[3]) <= trial.must);
    row.resize(table.columns.size());
    table.rows.push_back(row);
  }
  return table;
}

}  // namespace bench
