#include "engine/population/backends/formula_kernel.hpp"

#include <fmt/core.h>

namespace heuriscope {

KernelSource formulaKernel(const Expression& formula, RuleSource rule, bool inDouble, int architecture) {
    constexpr const char* kText = R"(
#include "engine/population/kernel/evolve.cuh"
#include "{}"
namespace heuriscope {{
struct FormulaCost {{
    static constexpr bool kDeferred = false;
    template <class Real>
    __device__ Cost operator()(WarpLanes lanes, const GenerationContext<Real>&, const Real* x) const {{
        return costOfReal({});
    }}
}};
}}
)";
    return {fmt::format(kText, rule.header, toCuda(formula)),
            fmt::format("heuriscope::evolveKernel<heuriscope::{}, {}, heuriscope::FormulaCost>", rule.type,
                        inDouble ? "double" : "float"),
            architecture};
}

}  // namespace heuriscope
