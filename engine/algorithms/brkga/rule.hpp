// The biased random-key genetic algorithm, as in Alves et al. Keys are held already scaled to their bounds.
#pragma once

#include "engine/population/kernel/generation_context.hpp"

namespace heuriscope {

struct BrkgaRule : RandomStart {
    int mutants = 0;  ///< They take an island's last places.
    float bias = 0;

    struct Draws {
        GeneRandom genes;
        Couple ranks;  ///< Of an elite parent, and another.
    };

    template <class Real>
    HS_PORTABLE static Draws draw(const GenerationContext<Real>& context, int member) {
        RandomStream random = context.random(member);
        return {GeneRandom(random),
                {random.below(context.elite()), random.between(context.elite(), context.size() - 1)}};
    }

    template <class Lanes, class Real>
    HS_PORTABLE Tag propose(Lanes lanes, const GenerationContext<Real>& context, int member,
                            const Draws& draws, Real* child) const {
        if (member >= context.size() - mutants) {
            fillAtRandom(lanes, context, draws.genes, child);
            return {Role::mutant};
        }
        const Couple parents = context.ranked(draws.ranks);
        const auto geneOf = [coins = draws.genes, odds = GeneRandom::odds(bias)](int gene, Real elite,
                                                                                 Real other) {
            return coins.happens(gene, odds) ? elite : other;
        };
        lanes.fill(child, context.genes(), geneOf, context.genesOf(parents.one),
                   context.genesOf(parents.other));
        return {Role::offspring};
    }
};

}  // namespace heuriscope
