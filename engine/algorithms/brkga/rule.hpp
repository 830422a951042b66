// The biased random-key genetic algorithm, as in Alves et al. Keys are held already scaled to their bounds.
#pragma once

#include "engine/algorithms/population/kernel/nursery.hpp"

namespace heuriscope {

struct BrkgaRule : RandomStart {
    int mutants = 0;  ///< They take an island's last places.
    float bias = 0;

    struct Draws {
        GeneRandom genes;
        Couple ranks;  ///< Of an elite parent, and another.
    };

    template <class Real>
    HS_PORTABLE static Draws draw(const Nursery<Real>& nursery, int member) {
        RandomStream random = nursery.random(member);
        return {GeneRandom(random),
                {random.below(nursery.elite()), random.between(nursery.elite(), nursery.size() - 1)}};
    }

    template <class Lanes, class Real>
    HS_PORTABLE Tag propose(Lanes lanes, const Nursery<Real>& nursery, int member, const Draws& draws,
                            Real* child) const {
        if (member >= nursery.size() - mutants) {
            fillAtRandom(lanes, nursery, draws.genes, child);
            return {Role::mutant};
        }
        const Couple parents = nursery.ranked(draws.ranks);
        const auto geneOf = [coins = draws.genes, odds = GeneRandom::odds(bias)](int gene, Real elite,
                                                                                 Real other) {
            return coins.happens(gene, odds) ? elite : other;
        };
        lanes.fill(child, nursery.genes(), geneOf, nursery.genesOf(parents.one),
                   nursery.genesOf(parents.other));
        return {Role::offspring};
    }
};

}  // namespace heuriscope
