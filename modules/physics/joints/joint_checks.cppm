// The checks that joint definitions and joint setters share.
module;
#include <optional>
#include <string_view>
module jounce.physics:joint_checks;

import jounce.check;
import jounce.geometry;
import :joint;
import :joint_defs;

namespace jounce {

std::string_view definition_name(JointType type);
Check& check_spring(Check& check, const std::optional<Spring>& spring);
Check& check_limit(Check& check, const std::optional<Limit>& limit);
Check& check_motor(Check& check, const std::optional<Motor>& motor);
Check& check_strength(Check& check, const Strength& strength);
Check& check_ratio(Check& check, float ratio, bool signed_ratio);

}  // namespace jounce
