// A hub is a body with many contacts, each with a far lighter body: a lorry under gravel, or a
// mill's drum. By Gauss-Seidel those contacts would have a batch each, since they all share the
// hub. But none of them moves it much, so a batch of them can start from the same velocity, and
// have their changes to it summed afterwards. That is Jacobi's method, which is as good while the
// sum is small.
module;
#include "../kernels/kernels.hpp"
module jounce.physics:hubs;

import :batches;
import :layout;
import :table;

namespace jounce {

/// Of two bodies in `batches`, with their ballast.
bool is_hub_to(const Batches& batches, Index hub, Index other);

/// Runs a pass over the colour of hubs.
void pass_over_hubs(const Layout& layout, const Color& color, kernel::Pass pass,
                    const kernel::SolverData& data);

}  // namespace jounce
