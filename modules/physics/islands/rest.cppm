// When a body may sleep: it is slow, it is in balance, and nothing is driving it.
module jounce.physics:rest;

import jounce.geometry;
import :bodies;
import :contacts;
import :integration;
import :joints;
import :table;
import :tuning;

namespace jounce {

/// Call it as a step leaves a body, with its velocity before and whether a force acted. It
/// says whether the body seems to be at rest.
bool update_rest(const Tuning& tuning, const Twist& before, bool pushed, Index body,
                 Bodies& bodies);
/// Whether a motor, a spring or a belt is moving such a body on.
bool is_driven(const Tuning& tuning, const Bodies& bodies, const Contacts& contacts,
               const Joints& joints, Index body);

}  // namespace jounce
