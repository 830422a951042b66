// The butterfly optimisation algorithm, as in Sohrabi et al., with the fragrance of Arora and Singh.
//
//   for each butterfly x:
//       f ← c·|cost(x)|^a, and r is uniform from 0 to 1
//       with probability p:   y ← x + (r²·best − x)·f                  global search
//       else draw j and k:    y ← x + (r²·xⱼ − xₖ)·f                   local search
//       keep y if it is better than x                                  the SelectionPolicy
#pragma once

#include "engine/population/kernel/population_rule.hpp"

namespace heuriscope {

struct BoaRule : RuleDefaults {
    float toBest = 0;    ///< p.
    float modality = 0;  ///< c.
    float exponent = 0;  ///< a.
    bool followsNext = false;
    double valueOfZero = 0;  ///< The objective's value at a score of 0.

    struct Draws {
        float choice;
        float pull;  ///< r².
        Donors others;
    };

    template <class Real>
    [[nodiscard]] HS_PORTABLE Draws draw(const GenerationContext<Real>& context, int member) const {
        RandomStream random = context.random(member);
        const int size = context.size();
        Draws draws{random.uniform(), squared(random.uniform()), cyclicDonors(random, size, member)};
        if (followsNext) draws.others = {(member + 1) % size, (member + 2) % size};
        return draws;
    }

    template <class Lanes, class Real>
    HS_PORTABLE Role ask(Lanes lanes, const GenerationContext<Real>& context, int member, const Draws& draws,
                         Child<Real>& child) const {
        const bool global = draws.choice < toBest;
        const Real pull = draws.pull;
        const Donors others = draws.others;
        const auto fragrance =
            static_cast<Real>(fragranceOf(context.costOf(member), context.population().scale));
        const auto geneOf = [=](int /*gene*/, Real own, Real toward, Real away, Real lower, Real upper) {
            return clamped(own + (pull * toward - away) * fragrance, lower, upper);
        };
        lanes.fill(child.genes, context.genes(), geneOf, context.genesOf(member),
                   context.genesOf(global ? context.ranked(0) : others.first),
                   context.genesOf(global ? member : others.second), context.lower(), context.upper());
        return Role::offspring;
    }

private:
    /// c·I^a, where the intensity I is the size of the cost.
    [[nodiscard]] HS_PORTABLE double fragranceOf(Cost cost, CostScale scale) const {
        constexpr double kStrongest = 1e30;  // Infinity times a step of 0 would be NaN.
        const double intensity = cost >= scale.infeasible ? 1 : std::fabs(scale(cost) + valueOfZero);
        return intensity > 0 ? modality * lesser(roughPower(intensity, exponent), kStrongest) : 0;
    }
};

}  // namespace heuriscope
