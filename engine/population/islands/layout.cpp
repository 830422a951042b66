#include "engine/population/islands/layout.hpp"

#include <algorithm>
#include <bit>

namespace heuriscope {

Population shapeOf(const Evolution::Plan& plan, SelectionPolicy policy) {
    const auto genes = static_cast<int>(plan.bounds.size());
    const int rowBytes = (genes + kRowPadding - 1) / kRowPadding * kRowPadding * (plan.inDouble ? 8 : 4);
    return {plan.seed,     plan.islands, plan.size,  genes, rowBytes,
            plan.inDouble, plan.ordinal, plan.scale, policy};
}

std::vector<std::byte> constantsOf(const Population& population, const Evolution::Plan& plan,
                                   const Evaluator& pricing) {
    std::vector<std::byte> constants(static_cast<std::size_t>(kConstantRows) * population.rowBytes);
    for (int gene = 0; gene < population.genes; ++gene) {
        const auto set = [&](Constant which, double value) {
            population.setGene(&constants[population.offsetOf(which)], gene, value);
        };
        set(Constant::lower, plan.bounds[gene].lower);
        set(Constant::upper, plan.bounds[gene].upper);
        if (!pricing.function || pricing.function->optimum().empty()) continue;
        set(Constant::optimum, pricing.function->optimum()[gene]);
        set(Constant::frequency, pricing.function->frequencies()[gene]);
    }
    return constants;
}

std::vector<double> genesIn(const Population& population, const std::byte* row) {
    std::vector<double> genes(population.genes);
    for (int gene = 0; gene < population.genes; ++gene) genes[gene] = population.gene(row, gene);
    return genes;
}

int fewestLanesFor(int genes) {
    const auto partials = static_cast<unsigned>(std::min(genes, kPartialResults));
    return std::max(static_cast<int>(std::bit_ceil(partials)) * kLanesOfWarp / kPartialResults, 1);
}

int shareOutSharedMemory(const Population& population, EvolveLaunch& shift) {
    // What every card gives a block unasked, less the team's own.
    constexpr int kRoom = 48 * 1024 - 512;
    const int groups = kEvolveThreads / shift.lanesToBreed;
    // The padding puts the children of one warp in different banks.
    const int childBytes =
        population.rowBytes + (shift.lanesToBreed < kLanesOfWarp ? std::max(16, 4 * shift.lanesToBreed) : 0);
    shift.childBytes = childBytes <= kRoom / groups ? childBytes : 0;
    const int costBytes = population.size * static_cast<int>(sizeof(Cost));
    shift.holdsCosts = population.policy.ranking != Ranking::none && costBytes <= kRoom;
    const int bytes = std::max(groups * shift.childBytes, shift.holdsCosts ? costBytes : 0);
    const int constantBytes = kConstantRows * population.rowBytes;
    shift.constantBytes = bytes + constantBytes <= kRoom ? constantBytes : 0;
    return bytes + shift.constantBytes;
}

}  // namespace heuriscope
