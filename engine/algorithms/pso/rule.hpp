// Particle swarm optimisation with the constriction coefficient of Clerc and Kennedy (2002).
//
//   for each particle, at x with velocity v:
//       p ← the best position that it has had
//       g ← the best p in its neighbourhood: the whole island, or itself and the two beside it on a ring
//       v ← χ·(v + c₁·r₁·(p − x) + c₂·r₂·(g − x)),  with r₁ and r₂ uniform from 0 to 1 for each gene
//       x ← x + v
#pragma once

#include "engine/population/kernel/population_rule.hpp"

namespace heuriscope {

struct PsoRule {
    float chi = 0;
    float c1 = 0;
    float c2 = 0;
    bool isRing = false;

    /// Its best leaves out the present position, whose cost is not known when the state is written.
    struct IndividualState {
        enum Row { velocity, earlierBest, kRows };

        Cost earlierBestCost = kInfiniteCost;

        /// A particle that has had no value yet is not held back.
        [[nodiscard]] HS_PORTABLE bool isImprovedBy(Cost present) const {
            return present < earlierBestCost || earlierBestCost == kInfiniteCost;
        }
    };

    struct IslandState {
        enum Row { globalBest, kRows };

        Cost globalBestCost = kInfiniteCost;
    };

    struct Draws {
        GeneRandom r1;
        GeneRandom r2;
    };

    template <class Real>
    HS_PORTABLE static Draws draw(const GenerationContext<Real>& context, int member) {
        RandomStream random = context.random(member);
        return {GeneRandom(random), GeneRandom(random)};
    }

    /// A random position, and a velocity that leads halfway to another.
    template <class Lanes, class Real>
    HS_PORTABLE static void start(Lanes lanes, const GenerationContext<Real>& context, int member,
                                  Child<Real, IndividualState>& child) {
        const Draws draws = draw(context, member);
        RuleDefaults::fillAtRandom(lanes, context, draws.r1, child.genes);
        lanes.sync();
        const auto velocityOf = [=](int gene, Real x, Real lower, Real upper) {
            return (pointBetween(lower, upper, draws.r2.uniform<Real>(gene)) - x) / 2;
        };
        lanes.fill(child.row(IndividualState::velocity), context.genes(), velocityOf, child.genes,
                   context.lower(), context.upper());
        lanes.copy(child.row(IndividualState::earlierBest), child.genes, context.population().rowBytes);
    }

    template <class Lanes, class Real>
    HS_PORTABLE Role ask(Lanes lanes, const GenerationContext<Real>& context, int member, const Draws& draws,
                         Child<Real, IndividualState>& child) const {
        const Best<Real> personal = personalBest(context, member);
        const Real* social = isRing
                                 ? bestOnRing(context, member).position
                                 : context.template islandState<IslandState>().row(IslandState::globalBest);
        const auto velocityOf = [draws, rule = *this](int gene, Real x, Real v, Real p, Real g, Real lower,
                                                      Real upper) {
            const Real step = rule.chi * (v + rule.c1 * draws.r1.uniform<Real>(gene) * (p - x) +
                                          rule.c2 * draws.r2.uniform<Real>(gene) * (g - x));
            // Going only halfway to a bound that would be crossed keeps particles from sticking to it.
            const Real bounded = clamped(step, lower - x, upper - x);
            return bounded == step ? step : bounded / 2;
        };
        const auto positionOf = [](int /*gene*/, Real x, Real v, Real lower, Real upper) {
            return clamped(x + v, lower, upper);
        };
        Real* const velocity = child.row(IndividualState::velocity);
        lanes.fill(velocity, context.genes(), velocityOf, context.genesOf(member),
                   context.template stateOf<IndividualState>(member).row(IndividualState::velocity),
                   personal.position, social, context.lower(), context.upper());
        lanes.sync();
        lanes.fill(child.genes, context.genes(), positionOf, context.genesOf(member), velocity,
                   context.lower(), context.upper());
        lanes.copy(child.row(IndividualState::earlierBest), personal.position, context.population().rowBytes);
        child.state.earlierBestCost = personal.cost;
        return Role::offspring;
    }

    /// Keeps the best of all personal bests, also once its particle has left the island.
    template <class Team, class Real>
    HS_PORTABLE static void tell(Team team, const GenerationContext<Real>& context) {
        const auto island = context.template islandState<IslandState>();
        const Cost known = island.load().globalBestCost;
        Leader leader{kInfiniteCost, 0};
        forEachLoaded(
            team, context.size(), [&](int member) { return personalBest(context, member).cost; },
            [&](int member, Cost cost) {
                leader = lesser(leader, Leader{cost, member});
            });
        leader = team.min(leader);
        if (leader.cost >= known && known != kInfiniteCost) return;
        copyWords(team, island.row(IslandState::globalBest),
                  personalBest(context, static_cast<int>(leader.member)).position,
                  context.population().rowBytes);
        if (team.isLeader()) island.store({leader.cost});
    }

private:
    template <class Real>
    struct Best {
        Cost cost;
        const Real* position;
    };

    struct Leader {
        Cost cost;
        std::int64_t member;

        HS_PORTABLE bool operator<(const Leader& other) const {
            return cost < other.cost || (cost == other.cost && member < other.member);
        }
    };

    template <class Real>
    HS_PORTABLE static Best<Real> personalBest(const GenerationContext<Real>& context, int member) {
        const auto stored = context.template stateOf<IndividualState>(member);
        const IndividualState state = stored.load();
        const Cost present = context.costOf(member);
        if (state.isImprovedBy(present)) return {present, context.genesOf(member)};
        return {state.earlierBestCost, stored.row(IndividualState::earlierBest)};
    }

    /// Ties go to the particle itself, and then to the one before it.
    template <class Real>
    HS_PORTABLE static Best<Real> bestOnRing(const GenerationContext<Real>& context, int member) {
        const auto better = [](Best<Real> one, Best<Real> other) {
            return other.cost < one.cost ? other : one;
        };
        const int last = context.size() - 1;
        return better(
            better(personalBest(context, member), personalBest(context, member == 0 ? last : member - 1)),
            personalBest(context, member == last ? 0 : member + 1));
    }
};

}  // namespace heuriscope
