module;
#include <imgui.h>
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <range/v3/view/enumerate.hpp>
#include <source_location>
#include <string>
#include <utility>
#include <vector>
module testbed;

import jounce;
import bed;
import scenes;
import timeline;

namespace samples {
namespace {

void show_scene_picker(Bed& bed) {
  if (ImGui::BeginCombo("scene", bed.catalog[bed.scene].name.c_str(),
                        ImGuiComboFlags_HeightLarge)) {
    for (const auto& [i, scene] : ranges::views::enumerate(bed.catalog)) {
      if (ImGui::Selectable(scene.name.c_str(), i == bed.scene)) bed.load(i);
    }
    ImGui::EndCombo();
  }
  if (ImGui::Button(bed.world->paused() ? "Run (P)" : "Pause (P)"))
    bed.world->set_paused(!bed.world->paused());
  ImGui::SameLine();
  if (ImGui::Button("Step (O)")) {
    bed.world->set_paused(true);
    bed.step(1);
  }
  ImGui::SameLine();
  if (ImGui::Button("Restart (R)")) bed.load(bed.scene);
  ImGui::TextDisabled("Left: drag or spawn. Right: ray.\nMiddle: pan. Wheel: zoom.");
  if (!bed.problem.empty()) ImGui::TextWrapped("%s", bed.problem.c_str());
}

void show_timeline(Bed& bed) {
  const std::uint64_t first = bed.timeline.first_step();
  const std::uint64_t last = bed.timeline.last_step();
  std::uint64_t now = bed.world->step_count();
  ImGui::BeginDisabled(first == last);
  if (ImGui::SliderScalar("step", ImGuiDataType_U64, &now, &first, &last, nullptr,
                          ImGuiSliderFlags_NoInput))
    bed.scrub(now);
  ImGui::EndDisabled();
  if (bed.refusal.empty()) {
    ImGui::TextDisabled("Drag, or hold Z, to go back.");
  } else {
    ImGui::TextWrapped("Not recording. %s", bed.refusal.c_str());
  }
}

void show_settings(World& world) {
  WorldDef def = world.settings();
  float speed = world.time_scale();
  const ImGuiSliderFlags clamped = ImGuiSliderFlags_AlwaysClamp;
  bool changed = ImGui::SliderFloat("gravity", &def.gravity.y, -40, 40, "%.1f", clamped);
  changed |= ImGui::SliderFloat("step rate", &def.step_rate, 10, 240, "%.0f", clamped);
  changed |= ImGui::SliderInt("sub-steps", &def.substeps, 1, 16, "%d", clamped);
  changed |= ImGui::SliderInt("threads", &def.threads, 1, 8, "%d", clamped);
  changed |= ImGui::Checkbox("sleep", &def.allow_sleep);
  ImGui::SameLine();
  changed |= ImGui::Checkbox("continuous", &def.continuous);
  if (changed) world.set_settings(def);
  if (ImGui::SliderFloat("speed", &speed, 0.05f, 2, "%.2f", clamped)) world.set_time_scale(speed);
}

/// Lists the islands that work hardest.
void show_efforts(const World& world, const Statistics& statistics) {
  constexpr std::size_t most_listed = 6;
  ImGui::Text("%zu of %d extra work%s", statistics.extra_work, world.settings().work_budget,
              statistics.short_of_budget ? ": ran short" : "");
  std::vector<IslandEffort> hardest(std::min(most_listed, statistics.efforts.size()));
  std::ranges::partial_sort_copy(
      statistics.efforts, hardest, [](const IslandEffort& a, const IslandEffort& b) {
        return std::pair(a.substeps, a.strain) > std::pair(b.substeps, b.strain);
      });
  if (!hardest.empty()) ImGui::TextDisabled("bodies sub-steps   strain");
  for (const IslandEffort& island : hardest) {
    ImGui::Text("%6zu %9d %8.2f%s%s", island.bodies, island.substeps,
                static_cast<double>(island.strain), island.direct ? " direct" : "",
                island.short_of_budget ? " short" : "");
  }
}

void show_overlays(DrawOptions& options) {
  for (const auto& [i, overlay] : ranges::views::enumerate(overlays)) {
    if (i % 2 == 1) ImGui::SameLine(140);
    ImGui::Checkbox(overlay.name, &(options.*overlay.shown));
  }
}

/// A column for each step, with its phases stacked.
void show_times(const std::vector<PhaseTimes>& history) {
  struct Phase {
    const char* name;
    float PhaseTimes::* time;
    ImU32 color;
  };
  constexpr std::array<Phase, 6> phases{{{"hooks", &PhaseTimes::hooks, 0xffffc5d9},
                                         {"pairs", &PhaseTimes::pairs, 0xffeeb46c},
                                         {"manifolds", &PhaseTimes::manifolds, 0xff85b67f},
                                         {"islands", &PhaseTimes::islands, 0xff63e4f7},
                                         {"solve", &PhaseTimes::solve, 0xff5aa6f2},
                                         {"events", &PhaseTimes::events, 0xff735dff}}};
  if (history.empty()) return;
  constexpr float height = 60;
  float slowest = 1e-6f;
  for (const PhaseTimes& times : history) slowest = std::max(slowest, times.total());
  ImVec2 corner = ImGui::GetCursorScreenPos();
  for (const PhaseTimes& times : history) {
    float y = corner.y + height;
    for (const Phase& phase : phases) {
      const float below = std::exchange(y, y - height * times.*phase.time / slowest);
      ImGui::GetWindowDrawList()->AddRectFilled({corner.x, y}, {corner.x + 1, below}, phase.color);
    }
    corner.x += 1;
  }
  ImGui::Dummy({Bed::history_size, height});
  for (const auto& [i, phase] : ranges::views::enumerate(phases)) {
    if (i % 2 == 1) ImGui::SameLine(140);
    ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(phase.color), "%s %.2f ms", phase.name,
                       1000.0 * history.back().*phase.time);
  }
}

void show_scripts(const World& world) {
  for (const ScriptInfo& script : list_scripts(world)) {
    ImGui::Text("%*s%s: %s%s", script.depth, "", owner_of(script).c_str(),
                std::string(script.waiting_for).c_str(), script.paused ? " (paused)" : "");
    for (const std::source_location& where : script.stack)
      ImGui::TextDisabled("%*s%s", script.depth + 2, "", place_of(where).c_str());
  }
}

}  // namespace

void show_panels(Bed& bed, bool with_times) {
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize({panel_width, ImGui::GetIO().DisplaySize.y});
  ImGui::Begin("Jounce", nullptr,
               ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoTitleBar);
  const auto section = [](const char* name) {
    return ImGui::CollapsingHeader(name, ImGuiTreeNodeFlags_DefaultOpen);
  };
  show_scene_picker(bed);
  const Statistics statistics = bed.world->statistics();
  ImGui::Text("%zu bodies, %zu awake, %zu joints\n%zu pairs, %zu contacts", statistics.bodies,
              statistics.awake, statistics.joints, statistics.pairs, statistics.contacts);
  if (section("Timeline")) show_timeline(bed);
  if (section("Settings")) show_settings(*bed.world);
  if (section("Effort")) show_efforts(*bed.world, statistics);
  if (section("Overlays")) show_overlays(bed.options);
  if (with_times && section("Time by phase")) show_times(bed.history);
  if (section("Scripts")) show_scripts(*bed.world);
  ImGui::End();
}

}  // namespace samples
