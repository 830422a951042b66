// Differential evolution with binomial crossover, as in Boiani and Parpinelli; jDE is by Brest et al.
#pragma once

#include "engine/population/kernel/generation_context.hpp"

namespace heuriscope {

struct DeRule : RandomStart {
    enum class Strategy { random, best, currentToBest };

    Strategy strategy = Strategy::random;
    bool retriesDonors = false;
    bool adapts = false;
    float scale = 0;      ///< F.
    float crossover = 0;  ///< CR.

    struct Draws {
        GeneRandom coins;
        int forced;  ///< The gene that always comes from the mutated vector.
        Donors donors;
        // jDE gives a child a new F one time in ten, and likewise a new CR. They last only if it wins.
        float newScale = -1;
        float newCrossover = -1;
    };

    template <class Real>
    [[nodiscard]] HS_PORTABLE Draws draw(const GenerationContext<Real>& context, int member) const {
        RandomStream random = context.random(member);
        Draws draws{GeneRandom(random), random.below(context.genes()),
                    retriesDonors ? retriedDonors(random, context.size(), member)
                                  : cyclicDonors(random, context.size(), member)};
        if (!adapts) return draws;
        if (random.below(10) == 0) draws.newScale = 0.1F + 0.9F * random.uniform();
        if (random.below(10) == 0) draws.newCrossover = random.uniform();
        return draws;
    }

    template <class Lanes, class Real>
    HS_PORTABLE Tag propose(Lanes lanes, const GenerationContext<Real>& context, int member,
                            const Draws& draws, Real* child) const {
        const Tag tag =
            adapts ? adapted(context.tagOf(member), draws) : Tag{Role::offspring, {scale, crossover}};
        const Donors donors = draws.donors;
        const Real weight = tag.traits[0];
        const int odds = GeneRandom::odds(tag.traits[1]);
        const bool fromTarget = strategy == Strategy::currentToBest;
        const auto geneOf = [=](int gene, Real own, Real base, Real plus, Real minus, Real lower,
                                Real upper) {
            const Real mutated = (fromTarget ? own + weight * (base - own) : base) + weight * (plus - minus);
            // Going only halfway to a bound that was crossed keeps genes from piling up on it.
            const Real bounded = clamped(mutated, lower, upper);
            const Real trial = bounded == mutated ? mutated : (own + bounded) / 2;
            return draws.coins.happens(gene, gene == draws.forced ? GeneRandom::odds(1) : odds) ? trial : own;
        };
        lanes.fill(child, context.genes(), geneOf, context.genesOf(member),
                   context.genesOf(strategy == Strategy::random ? donors.first : context.ranked(0)),
                   context.genesOf(donors.second), context.genesOf(donors.third), context.lower(),
                   context.upper());
        return tag;
    }

private:
    [[nodiscard]] HS_PORTABLE Tag adapted(Tag parent, const Draws& draws) const {
        const bool inherits = parent.traits[0] > 0;
        Tag tag{Role::offspring,
                {inherits ? parent.traits[0] : scale, inherits ? parent.traits[1] : crossover}};
        if (draws.newScale >= 0) tag.traits[0] = draws.newScale;
        if (draws.newCrossover >= 0) tag.traits[1] = draws.newCrossover;
        return tag;
    }
};

}  // namespace heuriscope
