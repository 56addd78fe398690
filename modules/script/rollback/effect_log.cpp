module;
#include <cstddef>
#include <cstdint>
#include <deque>
#include <initializer_list>
#include <map>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>
module jounce.script;

import :effect_log;

namespace jounce::inner {

void EffectLog::add(const void* type, Emission emission) {
  settle();
  types_[type].waiting.push_back(std::move(emission));
}

// An effect that was taken stands for a new one of its step and source: for one with its own value
// if there is one, and otherwise for any.
EffectLog::OfType& EffectLog::reconciled(const void* type) {
  settle();
  OfType& log = types_[type];
  for (const bool same_value : {true, false}) {
    if (log.undone.empty()) break;
    std::erase_if(log.waiting, [&](const Emission& effect) {
      const auto old =
          log.undone.lower_bound({effect.step, effect.source.id(), same_value ? effect.digest : 0});
      if (old == log.undone.end() || old->second.step != effect.step ||
          old->second.source != effect.source ||
          (same_value && old->second.digest != effect.digest))
        return false;
      log.taken.emplace(effect.serial, std::move(log.undone.extract(old).mapped()));
      return true;
    });
  }
  return log;
}

void EffectLog::take(const void* type, std::uint64_t last_step, EffectReceiver receive) {
  OfType& log = reconciled(type);
  for (; !log.waiting.empty() && log.waiting.front().step <= last_step; log.waiting.pop_front()) {
    Emission& effect = log.waiting.front();
    receive(effect, effect.value.data());
    const std::uint64_t serial = effect.serial;
    log.taken.emplace_hint(log.taken.end(), serial, std::move(effect));
  }
}

void EffectLog::take_retracted(const void* type, std::uint64_t last_step, EffectReceiver receive) {
  auto& undone = reconciled(type).undone;
  for (auto at = undone.begin(); at != undone.end() && at->second.step <= last_step;
       at = undone.erase(at))
    receive(at->second, at->second.value.data());
}

void EffectLog::settle() {
  const std::optional<std::uint64_t> serial = std::exchange(undone_from_, std::nullopt);
  if (!serial) return;
  for (auto& [type, log] : types_) {
    while (!log.waiting.empty() && log.waiting.back().serial >= *serial) log.waiting.pop_back();
    for (auto at = log.taken.lower_bound(*serial); at != log.taken.end();
         at = log.taken.erase(at)) {
      const Likeness likeness{at->second.step, at->second.source.id(), at->second.digest};
      log.undone.emplace(likeness, std::move(at->second));
    }
  }
}

void EffectLog::forget_undone() {
  for (auto& [type, log] : types_) reconciled(type).undone.clear();
}

void EffectLog::forget_before(std::uint64_t step) {
  for (auto& [type, log] : types_) {
    while (!log.waiting.empty() && log.waiting.front().step < step) log.waiting.pop_front();
    while (!log.taken.empty() && log.taken.begin()->second.step < step)
      log.taken.erase(log.taken.begin());
    log.undone.erase(log.undone.begin(), log.undone.lower_bound({step, 0, 0}));
  }
}

}  // namespace jounce::inner
