// The biased random-key genetic algorithm, as in Alves, Oliveira, Andrade and Nogueira, "GPU-BRKGA".
//
//   copy the elite: the best individuals                               the SelectionPolicy
//   for each other place:
//       if it is one of the last `mutants`: draw every key at random
//       else: draw an elite parent a and a non-elite parent b
//             key j ← aⱼ with probability ρ, else bⱼ
//
// Keys are held already scaled to their bounds.
#pragma once

#include "engine/population/kernel/population_rule.hpp"

namespace heuriscope {

struct BrkgaRule : RuleDefaults {
    int mutants = 0;  ///< They take an island's last places.
    float bias = 0;   ///< ρ.

    struct Draws {
        GeneRandom genes;
        MemberPair ranks;  ///< Of an elite parent, and another.
    };

    template <class Real>
    HS_PORTABLE static Draws draw(const GenerationContext<Real>& context, int member) {
        RandomStream random = context.random(member);
        return {GeneRandom(random),
                {random.below(context.elite()), random.between(context.elite(), context.size() - 1)}};
    }

    template <class Lanes, class Real>
    HS_PORTABLE Role ask(Lanes lanes, const GenerationContext<Real>& context, int member, const Draws& draws,
                         Child<Real>& child) const {
        if (member >= context.size() - mutants) {
            fillAtRandom(lanes, context, draws.genes, child.genes);
            return Role::mutant;
        }
        const MemberPair parents = context.ranked(draws.ranks);
        const auto geneOf = [coins = draws.genes, odds = GeneRandom::odds(bias)](int gene, Real elite,
                                                                                 Real other) {
            return coins.happens(gene, odds) ? elite : other;
        };
        lanes.fill(child.genes, context.genes(), geneOf, context.genesOf(parents.one),
                   context.genesOf(parents.other));
        return Role::offspring;
    }
};

}  // namespace heuriscope
