// A genetic algorithm on binary-coded genes, after the tutorial "用 CUDA 在 GPU 上实现遗传算法" (2021).
//
//   copy the elite: the best individuals                               the SelectionPolicy
//   select survivors, by rank or by tournament, for a third of the other places
//   mutate each survivor with probability `mutation`: flip `flips` random bits
//   cross each survivor with a partner from among them, which gives two children
//
// All places are filled at once, so a child repeats its parents' selection and mutation from their random
// streams. A gene is held as its place between its bounds, which a double tells to 32 bits and a float to 24.
#pragma once

#include "engine/population/kernel/population_rule.hpp"

namespace heuriscope {

struct GaRule : RuleDefaults {
    enum class Crossover { middle, onePoint, uniform };

    float mutation = 0;
    int flips = 1;
    int tournament = 0;  ///< At 0, selection is by rank.
    bool gray = false;
    Crossover crossover = Crossover::middle;
    bool startsSmall = false;  ///< A route's first genes are below the number of cities.

    template <class Lanes, class Real>
    HS_PORTABLE void start(Lanes lanes, const GenerationContext<Real>& context, int member,
                           Child<Real>& child) const {
        if (!startsSmall) return RuleDefaults::start(lanes, context, member, child);
        RandomStream random = context.random(member);
        const GeneRandom draws(random);
        const auto cities = static_cast<std::uint32_t>(context.genes() + 1);
        lanes.fill(child.genes, context.genes(),
                   [=](int gene) { return static_cast<Real>(draws.bits(gene) % cities) / kSteps<Real>; });
    }

    /// Its choices are too many to hold in registers, so it makes them as it goes.
    struct Draws {
        int none = 0;
    };

    template <class Real>
    HS_PORTABLE static Draws draw(const GenerationContext<Real>& /*context*/, int /*member*/) {
        return {};
    }

    template <class Lanes, class Real>
    HS_PORTABLE Role ask(Lanes lanes, const GenerationContext<Real>& context, int member,
                         const Draws& /*draws*/, Child<Real>& child) const {
        const Mating mating = matingFor(context, member);
        const Parent<Real> front = select(context, mating.front);
        const Parent<Real> back = select(context, mating.back);
        crossOver(lanes, context, mating.mask, front.genes, back.genes, child.genes);
        if (lanes.isLeader()) {
            mutate(context, front, child.genes, [=](int gene) { return mating.mask.isFront(gene); });
            mutate(context, back, child.genes, [=](int gene) { return !mating.mask.isFront(gene); });
        }
        if (mating.isChild) return Role::offspring;
        return front.mutates ? Role::mutant : Role::survivor;
    }

    /// Changes one bit of a gene's code.
    template <class Real>
    [[nodiscard]] HS_PORTABLE Real flipped(Real gene, Real lower, Real upper, int bit) const {
        if (lower == upper) return gene;
        const Real steps = (gene - lower) / (upper - lower) * kSteps<Real>;
        const auto value =
            static_cast<std::uint32_t>(lesser(static_cast<double>(steps) + 0.5, kSteps<Real> - 1.0));
        // Flipping a bit of a Gray code flips that bit of the value and all below it.
        const std::uint32_t changed = value ^ (gray ? (2U << bit) - 1 : 1U << bit);
        return pointBetween(lower, upper, static_cast<Real>(changed) / kSteps<Real>);
    }

    /// The rank at `share` of the way through a distribution that falls in a straight line from best to
    /// worst.
    HS_PORTABLE static int rankAt(double share, int size) {
        return lesser(static_cast<int>(size * (1 - std::sqrt(1 - share))), size - 1);
    }

private:
    template <class Real>
    static constexpr int kBits = kIsDouble<Real> ? 32 : 24;
    template <class Real>
    static constexpr Real kSteps = static_cast<Real>(std::uint64_t{1} << kBits<Real>);

    template <class Real>
    struct Parent {
        const Real* genes;
        bool mutates;
        RandomStream random;
    };

    /// Which parent each gene comes from.
    struct Mask {
        GeneRandom coins;
        int cut;
        int oddsBeforeCut;

        [[nodiscard]] HS_PORTABLE bool isFront(int gene) const {
            return coins.happens(gene, gene < cut ? oddsBeforeCut : GeneRandom::odds(1) - oddsBeforeCut);
        }
    };

    /// The two survivors that a place is made from. For a survivor's own place, both are that survivor.
    struct Mating {
        int front;
        int back;
        bool isChild;
        Mask mask;
    };

    template <class Real>
    HS_PORTABLE static int survivorsIn(const GenerationContext<Real>& context) {
        return (context.size() - context.elite() + 2) / 3;
    }

    template <class Real>
    [[nodiscard]] HS_PORTABLE Mating matingFor(const GenerationContext<Real>& context, int member) const {
        const int survivors = survivorsIn(context);
        const int place = member - context.elite();
        const bool isChild = place >= survivors;
        const int survivor = isChild ? (place - survivors) / 2 : place;
        // Two siblings share a stream, and take opposite halves.
        RandomStream random = context.random(isChild ? context.elite() + survivors + 2 * survivor : member);
        const int genes = context.genes();
        const Mask mask{GeneRandom(random),
                        crossover == Crossover::middle ? (genes + 1) / 2 : random.between(1, genes - 1),
                        GeneRandom::odds(crossover == Crossover::uniform ? 0.5F : 1)};
        const int partner = isChild ? drawRank(random, survivors) : survivor;
        const bool swapped = isChild && (place - survivors) % 2 == 1;
        return {swapped ? partner : survivor, swapped ? survivor : partner, isChild, mask};
    }

    template <class Lanes, class Real>
    HS_PORTABLE static void crossOver(Lanes lanes, const GenerationContext<Real>& context, Mask mask,
                                      const Real* front, const Real* back, Real* child) {
        const auto geneOf = [=](int gene, Real one, Real other) { return mask.isFront(gene) ? one : other; };
        lanes.fill(child, context.genes(), geneOf, front, back);
        lanes.sync();
    }

    HS_PORTABLE int drawRank(RandomStream& random, int size) const {
        if (tournament == 0) return rankAt(random.uniform(), size);
        int best = size;
        for (int drawn = 0; drawn < tournament; ++drawn) best = lesser(best, random.below(size));
        return best;
    }

    /// By rank, one draw places all survivors at even steps through the distribution, so that none repeats.
    template <class Real>
    [[nodiscard]] HS_PORTABLE Parent<Real> select(const GenerationContext<Real>& context, int index) const {
        const int survivors = survivorsIn(context);
        RandomStream random = context.random(context.elite() + index);
        const int rank = tournament > 0
                             ? drawRank(random, context.size())
                             : rankAt((index + double{context.random(context.size()).uniform()}) / survivors,
                                      context.size());
        const bool mutates = random.uniform() < mutation;
        return {context.genesOf(context.ranked(rank)), mutates, random};
    }

    /// Repeats those of the parent's flips that fall in genes which the child has from it.
    template <class Real, class Inherited>
    HS_PORTABLE void mutate(const GenerationContext<Real>& context, Parent<Real> parent, Real* child,
                            Inherited inherited) const {
        for (int flip = 0; parent.mutates && flip < flips; ++flip) {
            const int gene = parent.random.below(context.genes());
            const int bit = parent.random.below(kBits<Real>);
            if (inherited(gene))
                child[gene] = flipped(child[gene], context.lower()[gene], context.upper()[gene], bit);
        }
    }
};

}  // namespace heuriscope
