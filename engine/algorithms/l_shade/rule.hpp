// L-SHADE: R. Tanabe and A. S. Fukunaga (2014). Improving the search performance of SHADE using linear
// population size reduction. IEEE Congress on Evolutionary Computation, 1658-1665.
//
//   for each individual x:                                                            ask
//       draw an entry k of the memories;  F ← Cauchy(M_F[k], 0.1),  CR ← normal(M_CR[k], 0.1)
//       draw pbest among the best p·N, a in the population, and b in the population or the archive
//       v ← x + F·(pbest − x) + F·(a − b)
//       uⱼ ← vⱼ with probability CR, and for one random j; else xⱼ
//       keep u unless it is worse than x                                              the SelectionPolicy
//   N ← round(N_init + (N_min − N_init)·evaluations / budget); the worst go           size_reduction.hpp
//   put each x that a better u replaced in the archive                                tellMembers
//   the next entry of the memories ← the Lehmer means of those u's F and CR,          tell
//       weighted by their gains
#pragma once

#include "engine/population/kernel/population_rule.hpp"

namespace heuriscope {

struct LShadeRule : RuleDefaults {
    static constexpr int kMostMemory = 20;
    /// The paper's ⊥: once only CR = 0 has succeeded, an entry gives nothing else.
    static constexpr float kTerminal = -1;

    float p = 0;
    float archiveRate = 0;
    int memorySize = 1;

    struct Rates {
        float f = 0.5F;
        float cr = 0.5F;
    };

    /// How an individual was made. Checkpoints hold both states as they lie in memory.
    struct alignas(8) IndividualState {
        enum Row { parent, kRows };

        Rates rates;
        Cost parentCost = kInfiniteCost;
    };

    /// The archive begins at its row, and has as many more as `archiveSize` asks of the Variation.
    struct IslandState {
        enum Row { archive, kRows };

        unsigned archived[2] = {};  ///< For even and odd generations: one is read while the other is written.
        unsigned updates = 0;       ///< Of the memories.
        Rates memory[kMostMemory];
    };

    struct Draws {
        GeneRandom coins;
        GeneRandom triesOfF;
        int forced;  ///< The gene that always comes from the mutant.
        int entry;
        int pbestRank;
        int a;
        std::uint32_t shareForB;  ///< The archive's size is not yet known.
        float normal;
    };

    [[nodiscard]] HS_PORTABLE int archiveSize(int size) const { return rounded(archiveRate, size); }

    template <class Real>
    [[nodiscard]] HS_PORTABLE Draws draw(const GenerationContext<Real>& context, int member) const {
        RandomStream random = context.random(member);
        Draws draws{GeneRandom(random),
                    GeneRandom(random),
                    random.below(context.genes()),
                    random.below(memorySize),
                    random.below(greater(2, rounded(p, context.size()))),
                    skipping(member, random.below(context.size() - 1)),
                    random.bits(),
                    std::sqrt(2 * random.exponential())};
        draws.normal *= sinPi(2 * random.uniform());  // Box and Muller.
        return draws;
    }

    template <class Lanes, class Real>
    HS_PORTABLE Role ask(Lanes lanes, const GenerationContext<Real>& context, int member, const Draws& draws,
                         Child<Real, IndividualState>& child) const {
        const int size = context.size();
        child.state = {ratesAround(islandOf(context).memory[draws.entry], draws), context.costOf(member)};
        const auto others = static_cast<std::uint64_t>(size) - 2 + archivedFor(context, context.generation());
        const int b =
            skipping(greater(member, draws.a),
                     skipping(lesser(member, draws.a), static_cast<int>(draws.shareForB * others >> 32)));
        const Real f = child.state.rates.f;
        const int odds = GeneRandom::odds(child.state.rates.cr);
        const auto geneOf = [=](int gene, Real x, Real pbest, Real ofA, Real ofB, Real lower, Real upper) {
            const Real mutant = halfwayIfBeyond(x + f * (pbest - x) + f * (ofA - ofB), x, lower, upper);
            return draws.coins.happens(gene, gene == draws.forced ? GeneRandom::odds(1) : odds) ? mutant : x;
        };
        lanes.fill(child.genes, context.genes(), geneOf, context.genesOf(member),
                   context.genesOf(context.ranked(draws.pbestRank)), context.genesOf(draws.a),
                   b < size ? context.genesOf(b) : archiveRow(context, b - size), context.lower(),
                   context.upper());
        lanes.copy(child.row(IndividualState::parent), context.genesOf(member),
                   context.population().rowBytes);
        return Role::offspring;
    }

    /// Parents for which there is no room take the places of older ones, in a row from a random place on.
    template <class Team, class Real>
    HS_PORTABLE void tellMembers(Team team, const GenerationContext<Real>& context, int first,
                                 int end) const {
        const int room = archiveSize(context.size());
        const int older = archivedFor(context, context.generation() + 1);
        const int firstToGo = context.random(context.size()).below(older);
        int count = 0;
        forEachSuccess(team, context, first, [&](const Outcome& /*success*/) { ++count; });
        count = older + team.sum(count);
        for (; first < end; first += team.size()) {
            const int member = first + team.rank();
            const bool gained = member < end && outcomeOf(context, member).gain > 0;
            const auto places = team.scan(gained ? 1 : 0);
            const int place = count + places.before;
            count += places.total;
            if (!gained || place >= room + older) continue;
            copyRow(archiveRow(context, place < room ? place : (firstToGo + place - room) % older),
                    context.template stateOf<IndividualState>(member).row(IndividualState::parent),
                    context.population().rowBytes);
        }
    }

    template <class Team, class Real>
    HS_PORTABLE void tell(Team team, const GenerationContext<Real>& context) const {
        IslandState& island = islandOf(context);
        const int older = archivedFor(context, context.generation() + 1);
        const unsigned updates = island.updates;
        Successes all;
        forEachSuccess(team, context, context.size(), [&](const Outcome& success) {
            all = all + Successes{1, success.gain};
        });
        all = team.sum(all);
        if (team.isLeader())
            island.archived[context.generation() & 1] =
                lesser(older + all.count, archiveSize(context.size()));
        if (all.count == 0) return;

        LehmerSums f;
        LehmerSums cr;
        forEachSuccess(team, context, context.size(), [&](const Outcome& success) {
            const double weight = success.gain / all.largestGain;
            f = f + LehmerSums::of(weight, success.rates.f);
            cr = cr + LehmerSums::of(weight, success.rates.cr);
        });
        const Rates means{team.sum(f).mean(), team.sum(cr).mean()};
        if (!team.isLeader()) return;
        island.updates = updates + 1;
        Rates& entry = island.memory[updates % memorySize];
        entry = {means.f, entry.cr == kTerminal || means.cr == 0 ? kTerminal : means.cr};
    }

private:
    HS_PORTABLE static int rounded(float share, int size) {
        return static_cast<int>(nearestWhole(static_cast<double>(share) * size));
    }

    /// The `index`th of the numbers from 0 that are not `taken`.
    HS_PORTABLE static int skipping(int taken, int index) { return index < taken ? index : index + 1; }

    /// F is drawn again until it is positive. Both are cut to 1, and CR to 0.
    HS_PORTABLE static Rates ratesAround(Rates centre, const Draws& draws) {
        const auto withinOne = [](float value) { return lesser(greater(0.0F, value), 1.0F); };
        float f = 0;
        for (int tries = 0; f <= 0; ++tries) {
            const float turns = draws.triesOfF.uniform<float>(tries) - 0.5F;
            f = withinOne(centre.f) + 0.1F * sinPi(turns) / sinPi(turns + 0.5F);
        }
        return {withinOne(f), centre.cr == kTerminal ? 0 : withinOne(centre.cr + 0.1F * draws.normal)};
    }

    template <class Real>
    HS_PORTABLE static IslandState& islandOf(const GenerationContext<Real>& context) {
        return *reinterpret_cast<IslandState*>(context.template islandState<IslandState>().memory);
    }

    /// As the population shrinks, the archive loses its last rows.
    template <class Real>
    [[nodiscard]] HS_PORTABLE int archivedFor(const GenerationContext<Real>& context,
                                              std::int64_t generation) const {
        return static_cast<int>(
            lesser<unsigned>(islandOf(context).archived[generation & 1], archiveSize(context.size())));
    }

    template <class Real>
    HS_PORTABLE static Real* archiveRow(const GenerationContext<Real>& context, int index) {
        const auto island = context.template islandState<IslandState>();
        return island.row(IslandState::archive) + index * (island.rowBytes / sizeof(Real));
    }

    struct Outcome {
        double gain;  ///< By how much a member beat its parent in the last generation, or 0.
        Rates rates;
    };

    template <class Real>
    HS_PORTABLE static Outcome outcomeOf(const GenerationContext<Real>& context, int member) {
        const CostScale valueOf = context.population().scale;
        const IndividualState state = context.template stateOf<IndividualState>(member).load();
        const Role role = context.roleOf(member);
        // Halves cannot overflow. A parent that had no value gives NaN, and no gain.
        const double gain = valueOf(state.parentCost) / 2 - valueOf(context.costOf(member)) / 2;
        return {role == Role::offspring && gain > 0 ? gain : 0, state.rates};
    }

    /// Shares out the members below `end` that gained.
    template <class Team, class Real, class Use>
    HS_PORTABLE static void forEachSuccess(Team team, const GenerationContext<Real>& context, int end,
                                           Use use) {
        forEachLoaded(
            team, end, [&](int member) { return outcomeOf(context, member); },
            [&](int /*member*/, const Outcome& outcome) {
                if (outcome.gain > 0) use(outcome);
            });
    }

    struct Successes {
        int count = 0;
        double largestGain = 0;

        HS_PORTABLE Successes operator+(const Successes& other) const {
            return {count + other.count, greater(largestGain, other.largestGain)};
        }
    };

    /// Σ w·x² / Σ w·x, for up to a million w and x from 0 to 1. The sums are of whole numbers, so that their
    /// order does not matter.
    struct LehmerSums {
        std::int64_t squares = 0;
        std::int64_t values = 0;

        HS_PORTABLE static LehmerSums of(double weight, float value) {
            const double within = lesser(greater(0.0F, value), 1.0F);
            return {static_cast<std::int64_t>(0x1p42 * weight * within * within),
                    static_cast<std::int64_t>(0x1p42 * weight * within)};
        }
        HS_PORTABLE LehmerSums operator+(const LehmerSums& other) const {
            return {squares + other.squares, values + other.values};
        }
        [[nodiscard]] HS_PORTABLE float mean() const {
            return static_cast<float>(static_cast<double>(squares) /
                                      greater(static_cast<double>(values), 1.0));
        }
    };
};

}  // namespace heuriscope
