// A classic genetic algorithm on whole-number genes. After the elite, a third of an island's places go to
// survivors, each perhaps mutated, and the rest to two children of each survivor.
//
// A gene is held as its place between its bounds, which a double tells to 32 bits and a float to 24.
#pragma once

#include "engine/population/kernel/generation_context.hpp"

namespace heuriscope {

struct GaRule {
    enum class Crossover { middle, onePoint, uniform };

    float mutation = 0;
    int flips = 1;
    int tournament = 0;  ///< At 0, selection is by rank.
    bool gray = false;
    Crossover crossover = Crossover::middle;
    bool startsSmall = false;  ///< A route's first genes are below the number of cities.

    template <class Lanes, class Real>
    HS_PORTABLE void start(Lanes lanes, const GenerationContext<Real>& context, int member,
                           Real* child) const {
        if (!startsSmall) return RandomStart::start(lanes, context, member, child);
        RandomStream random = context.random(member);
        const GeneRandom draws(random);
        const auto cities = static_cast<std::uint32_t>(context.genes() + 1);
        lanes.fill(child, context.genes(),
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
    HS_PORTABLE Tag propose(Lanes lanes, const GenerationContext<Real>& context, int member,
                            const Draws& /*draws*/, Real* child) const {
        const int survivors = (context.size() - context.elite() + 2) / 3;
        const int place = member - context.elite();
        const bool isChild = place >= survivors;
        const int family = isChild ? (place - survivors) / 2 : place;
        // Two siblings share a stream, and take opposite halves.
        RandomStream random = context.random(isChild ? context.elite() + survivors + 2 * family : member);
        const GeneRandom coins(random);
        const int genes = context.genes();
        const int cut = crossover == Crossover::middle ? (genes + 1) / 2 : random.between(1, genes - 1);
        const int partner = isChild ? drawRank(random, survivors) : family;
        const bool swapped = isChild && (place - survivors) % 2 == 1;
        const Parent<Real> front = survivor(context, swapped ? partner : family, survivors);
        const Parent<Real> back = survivor(context, swapped ? family : partner, survivors);

        const int oddsBeforeCut = GeneRandom::odds(crossover == Crossover::uniform ? 0.5F : 1);
        const int oddsAfterCut = GeneRandom::odds(1) - oddsBeforeCut;
        const auto isFront = [=](int gene) {
            return coins.happens(gene, gene < cut ? oddsBeforeCut : oddsAfterCut);
        };
        const auto geneOf = [=](int gene, Real one, Real other) { return isFront(gene) ? one : other; };
        lanes.fill(child, genes, geneOf, front.genes, back.genes);
        lanes.sync();
        // Parents mutate in this same generation, so a child repeats the flips in the genes that it took.
        if (lanes.isLeader()) {
            mutate(context, front, child, isFront);
            mutate(context, back, child, [=](int gene) { return !isFront(gene); });
        }
        if (isChild) return {Role::offspring};
        return {front.mutates ? Role::mutant : Role::survivor};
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

    HS_PORTABLE int drawRank(RandomStream& random, int size) const {
        if (tournament == 0) return rankAt(random.uniform(), size);
        int best = size;
        for (int entrant = 0; entrant < tournament; ++entrant) best = lesser(best, random.below(size));
        return best;
    }

    /// By rank, one draw places all survivors at even steps through the distribution, so that none repeats.
    template <class Real>
    [[nodiscard]] HS_PORTABLE Parent<Real> survivor(const GenerationContext<Real>& context, int index,
                                                    int survivors) const {
        RandomStream random = context.random(context.elite() + index);
        const int rank = tournament > 0
                             ? drawRank(random, context.size())
                             : rankAt((index + double{context.random(context.size()).uniform()}) / survivors,
                                      context.size());
        const bool mutates = random.uniform() < mutation;
        return {context.genesOf(context.ranked(rank)), mutates, random};
    }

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
