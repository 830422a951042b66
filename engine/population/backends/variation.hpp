// A rule with its type hidden, so that the drivers are compiled once for all algorithms.
#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "engine/population/kernel/generation_context.hpp"
#include "engine/support/solo_lanes.hpp"

namespace heuriscope {

/// Gives an individual's cost on the CPU, and may improve its genes. Many threads call it at once.
using RowPricer = std::function<Cost(const Population&, std::byte* genes)>;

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
    void (*breedOnCpu)(const void* rule, const Population&, int island, OffspringRange,
                       const RowPricer&) = nullptr;
    const void* (*kernel)(bool inDouble, bool pricedLater) = nullptr;
    const void* (*batchKernel)(bool inDouble) = nullptr;
};

/// See rule_kernels.cuh.
template <class Rule>
struct BuiltInKernels {
    /// For test functions, or for costs that come later.
    static const void* evolve(bool inDouble, bool pricedLater);
    static const void* cohort(bool inDouble);
};

#ifndef __CUDACC__
struct RowPrice {
    static constexpr bool kLater = false;

    const Population& population;
    const RowPricer& pricer;

    template <class Real>
    Cost operator()(SoloLanes /*lanes*/, const GenerationContext<Real>& /*context*/, Real* genes) const {
        return pricer(population, reinterpret_cast<std::byte*>(genes));
    }
};

template <class Real, class Rule>
void breedWithVectors(const Rule& rule, const Population& population, int island, OffspringRange brood,
                      const RowPricer& pricer) {
    const GenerationContext<Real> context(population, population.constants, brood.generation, island,
                                          population.freshAt[island] == brood.generation);
    vectorised([&] {
        for (int member = brood.first; member < brood.end; ++member)
            context.breed(SoloLanes{}, rule, member, rule.draw(context, member), nullptr,
                          RowPrice{population, pricer});
    });
}

template <class Rule>
Variation variationBy(const Rule& rule, SelectionPolicy policy, RuleSource source) {
    Variation breeding{policy, source, std::make_shared<Rule>(rule), sizeof rule};
    breeding.breedOnCpu = [](const void* held, const Population& population, int island, OffspringRange brood,
                             const RowPricer& pricer) {
        const auto breed =
            population.inDouble ? breedWithVectors<double, Rule> : breedWithVectors<float, Rule>;
        breed(*static_cast<const Rule*>(held), population, island, brood, pricer);
    };
#if HEURISCOPE_HAS_CUDA
    breeding.kernel = BuiltInKernels<Rule>::evolve;
    breeding.batchKernel = BuiltInKernels<Rule>::cohort;
#endif
    return breeding;
}
#endif

}  // namespace heuriscope
