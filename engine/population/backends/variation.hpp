// A rule with its type hidden, so that the back ends are compiled once for all algorithms.
#pragma once

#include <memory>
#include <string_view>

#include "engine/core/evaluator.hpp"
#include "engine/device/solo_team.hpp"
#include "engine/population/kernel/population_rule.hpp"
#include "engine/support/solo_lanes.hpp"

namespace heuriscope {

struct HostPopulation;
struct Probe;

/// How to compile a rule at run time.
struct RuleSource {
    std::string_view header;
    std::string_view type;
};

struct Variation {
    SelectionPolicy policy;
    RuleSource source;
    std::shared_ptr<const void> rule;
    std::size_t ruleBytes = 0;
    StateShape individualState;
    StateShape islandState;
    /// Without an evaluator, the children are left unevaluated.
    void (*generateOnCpu)(const void* rule, const Population&, int island, OffspringRange,
                          const RowEvaluator*) = nullptr;
    /// Null if the rule has no state for an island.
    void (*tellOnCpu)(const void* rule, const Population&, int island, std::int64_t generation) = nullptr;
    const void* (*kernel)(bool inDouble, bool defersCosts) = nullptr;
    const void* (*batchKernel)(bool inDouble) = nullptr;
    /// The algorithm's own probe of a function's search, if it has one, from a sample of the individuals.
    Probe (*observe)(const HostPopulation& sample) = nullptr;
};

/// See rule_kernels.cuh.
template <class Rule>
struct BuiltInKernels {
    /// For test functions, or for costs that come later.
    static const void* evolve(bool inDouble, bool defersCosts);
    static const void* batch(bool inDouble);
};

#ifndef __CUDACC__
struct RowCost {
    static constexpr bool kDeferred = false;

    const RowEvaluator* evaluator;

    template <class Real>
    Cost operator()(SoloLanes /*lanes*/, const GenerationContext<Real>& context, Real* genes) const {
        if (evaluator == nullptr) return kUnevaluated;
        return evaluator->evaluateRow(context.population(), reinterpret_cast<std::byte*>(genes));
    }
};

template <class Real>
GenerationContext<Real> contextOnCpu(const Population& population, int island, std::int64_t generation) {
    return {population, population.constants, generation, island, population.startedAt[island] == generation};
}

template <class Real, class Rule>
void generateWithVectors(const Rule& rule, const Population& population, int island, OffspringRange range,
                         const RowEvaluator* evaluator) {
    const auto context = contextOnCpu<Real>(population, island, range.generation);
    vectorised([&] {
        for (int member = range.first; member < range.end; ++member)
            fillPlace(SoloLanes{}, rule, context, member, rule.draw(context, member),
                      static_cast<Real*>(nullptr), RowCost{evaluator});
    });
}

template <PopulationRule<float, SoloLanes, SoloTeam> Rule>
Variation variationBy(const Rule& rule, SelectionPolicy policy, RuleSource source) {
    using OwnState = typename Rule::IndividualState;
    using IslandState = typename Rule::IslandState;
    static_assert(kScalarBytes<OwnState> % 4 == 0, "a GPU copies states in words");
    Variation variation{policy,
                        source,
                        std::make_shared<Rule>(rule),
                        sizeof rule,
                        {kScalarBytes<OwnState>, OwnState::kRows},
                        {kScalarBytes<IslandState>, IslandState::kRows}};
    variation.generateOnCpu = [](const void* held, const Population& population, int island,
                                 OffspringRange range, const RowEvaluator* evaluator) {
        const auto generate =
            population.inDouble ? generateWithVectors<double, Rule> : generateWithVectors<float, Rule>;
        generate(*static_cast<const Rule*>(held), population, island, range, evaluator);
    };
    if constexpr (kHasIslandState<Rule>) {
        variation.tellOnCpu = [](const void* held, const Population& population, int island,
                                 std::int64_t generation) {
            const Rule& own = *static_cast<const Rule*>(held);
            const auto tell = [&](const auto& context) {
                tellMembers(SoloTeam{}, own, context, 0, population.size);
                tellIsland(SoloTeam{}, own, context);
            };
            population.inDouble ? tell(contextOnCpu<double>(population, island, generation))
                                : tell(contextOnCpu<float>(population, island, generation));
        };
    }
#if HEURISCOPE_HAS_CUDA
    variation.kernel = BuiltInKernels<Rule>::evolve;
    variation.batchKernel = BuiltInKernels<Rule>::batch;
#endif
    return variation;
}
#endif

}  // namespace heuriscope
