// Differential evolution with binomial crossover, as in Boiani and Parpinelli; jDE is by Brest et al.
#pragma once

#include "engine/algorithms/population/kernel/nursery.hpp"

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
    [[nodiscard]] HS_PORTABLE Draws draw(const Nursery<Real>& nursery, int member) const {
        RandomStream random = nursery.random(member);
        Draws draws{GeneRandom(random), random.below(nursery.genes()),
                    retriesDonors ? retriedDonors(random, nursery.size(), member)
                                  : cyclicDonors(random, nursery.size(), member)};
        if (!adapts) return draws;
        if (random.below(10) == 0) draws.newScale = 0.1F + 0.9F * random.uniform();
        if (random.below(10) == 0) draws.newCrossover = random.uniform();
        return draws;
    }

    template <class Lanes, class Real>
    HS_PORTABLE Tag propose(Lanes lanes, const Nursery<Real>& nursery, int member, const Draws& draws,
                            Real* child) const {
        const Tag tag =
            adapts ? adapted(nursery.tagOf(member), draws) : Tag{Role::offspring, {scale, crossover}};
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
        lanes.fill(child, nursery.genes(), geneOf, nursery.genesOf(member),
                   nursery.genesOf(strategy == Strategy::random ? donors.first : nursery.ranked(0)),
                   nursery.genesOf(donors.second), nursery.genesOf(donors.third), nursery.lower(),
                   nursery.upper());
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
