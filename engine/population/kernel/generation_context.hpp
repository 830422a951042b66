// One generation of one island in the making: what every rule reads, and the steps that all rules share.
//
// A rule is a plain struct with these, for any Lanes (see solo_lanes.hpp) and either precision:
//   start(lanes, context, member, child)            writes a random individual, as RandomStart does
//   draw(context, member)                           makes the choices that need no parents; a GPU does it
//   early propose(lanes, context, member, draws, child)   writes a child for that place, and returns its Tag
#pragma once

#include "engine/population/kernel/gene_random.hpp"
#include "engine/population/kernel/population.hpp"
#include "engine/problems/continuous/test_function.hpp"

namespace heuriscope {

/// In place of a price: a decoder will give the costs later, and Settle then do the rest.
struct PricedLater {
    static constexpr bool kLater = true;
};

struct Couple {
    int one = 0;
    int other = 0;
};

template <class Real>
class GenerationContext {
public:
    /// `constants` are the population's, or a copy in faster memory. With a `stamp` other than 0,
    /// the order is still being written, and entries that bear the stamp are ready.
    HS_PORTABLE GenerationContext(const Population& population, const std::byte* constants,
                                  std::int64_t generation, int island, bool fresh, int stamp = 0)
        : population_(population),
          constants_(constants),
          generation_(generation),
          island_(island),
          parents_(population.slot(generation + 1, island)),
          parentRows_(population.row(parents_)),
          fresh_(fresh),
          stamp_(stamp) {}

    [[nodiscard]] HS_PORTABLE int size() const { return population_.size; }
    [[nodiscard]] HS_PORTABLE int genes() const { return population_.genes; }
    [[nodiscard]] HS_PORTABLE int elite() const { return population_.policy.elite; }
    [[nodiscard]] HS_PORTABLE const Real* lower() const { return constant(Constant::lower); }
    [[nodiscard]] HS_PORTABLE const Real* upper() const { return constant(Constant::upper); }

    // The parents' generation.
    /// The members at two ranks. Asking for both at once lets a GPU's loads overlap.
    [[nodiscard]] HS_PORTABLE Couple ranked(Couple ranks) const {
        const volatile int* order = population_.orderOf(island_);
        Couple entries;
        do {
            entries = {order[ranks.one], order[ranks.other]};
        } while (stamp_ != 0 &&
                 (entries.one >> kMemberBits != stamp_ || entries.other >> kMemberBits != stamp_));
        return {entries.one & kMemberMask, entries.other & kMemberMask};
    }
    [[nodiscard]] HS_PORTABLE int ranked(int rank) const { return ranked({rank, rank}).one; }
    [[nodiscard]] HS_PORTABLE const Real* genesOf(int member) const {
        return reinterpret_cast<const Real*>(parentRows_ + std::ptrdiff_t{member} * population_.rowBytes);
    }
    [[nodiscard]] HS_PORTABLE Cost costOf(int member) const { return population_.costs[parents_ + member]; }
    [[nodiscard]] HS_PORTABLE Tag tagOf(int member) const { return population_.tags[parents_ + member]; }
    [[nodiscard]] HS_PORTABLE CostScale scale() const { return population_.scale; }

    /// A member's own stream; that of `size()` is the whole island's.
    [[nodiscard]] HS_PORTABLE RandomStream random(int member) const {
        return {population_.seed, island_ * (size() + 1) + member, generation_};
    }

    [[nodiscard]] HS_PORTABLE TestPoint<Real> testPoint(const Real* x) const {
        return {x, constant(Constant::optimum), constant(Constant::frequency), genes()};
    }

    /// Fills one place. `price(genes)` gives a Cost. The child is made in `scratch`, or without one in its
    /// place.
    template <class Lanes, class Rule, class Price>
    HS_PORTABLE void breed(Lanes lanes, const Rule& rule, int member, const typename Rule::Draws& draws,
                           Real* scratch, const Price& price) const {
        const int slot = population_.slot(generation_, island_, member);
        if (!fresh_ && member < elite()) {
            const int source = ranked(member);
            return place(lanes, slot, genesOf(source), costOf(source), {Role::elite});
        }
        const bool competes = !fresh_ && population_.policy.replacement != Replacement::always;
        const Cost rivalCost = competes ? costOf(member) : kInfiniteCost;
        const Tag rivalTag = competes ? tagOf(member) : Tag{};
        Real* const child = scratch != nullptr ? scratch : reinterpret_cast<Real*>(population_.row(slot));
        Tag tag;
        if (fresh_) {
            rule.start(lanes, *this, member, child);
        } else {
            tag = rule.propose(lanes, *this, member, draws, child);
        }
        if constexpr (Price::kLater) {
            if (lanes.isLeader()) population_.tags[slot] = tag;
        } else {
            lanes.sync();
            const Cost cost = price(lanes, *this, child);
            lanes.sync();
            const bool rejected = population_.rejects(cost, rivalCost);
            place(lanes, slot, rejected ? genesOf(member) : child, rejected ? rivalCost : cost,
                  rejected ? Tag{Role::survivor, {rivalTag.traits[0], rivalTag.traits[1]}} : tag);
            lanes.sync();
        }
    }

private:
    [[nodiscard]] HS_PORTABLE const Real* constant(Constant which) const {
        return reinterpret_cast<const Real*>(constants_ + population_.offsetOf(which));
    }

    template <class Lanes>
    HS_PORTABLE void place(Lanes lanes, int slot, const void* genes, Cost cost, Tag tag) const {
        if (genes != population_.row(slot)) lanes.copy(population_.row(slot), genes, population_.rowBytes);
        if (!lanes.isLeader()) return;
        population_.costs[slot] = cost;
        population_.tags[slot] = tag;
    }

    const Population& population_;
    const std::byte* constants_;
    std::int64_t generation_;
    int island_;
    int parents_;
    const std::byte* parentRows_;
    bool fresh_;
    int stamp_;
};

/// `share` of the way from `lower` to `upper`.
template <class Real>
HS_PORTABLE Real pointBetween(Real lower, Real upper, Real share) {
    return lesser(lower + share * (upper - lower), upper);
}

struct RandomStart {
    template <class Lanes, class Real>
    HS_PORTABLE static void start(Lanes lanes, const GenerationContext<Real>& context, int member,
                                  Real* child) {
        RandomStream random = context.random(member);
        fillAtRandom(lanes, context, GeneRandom(random), child);
    }

    template <class Lanes, class Real>
    HS_PORTABLE static void fillAtRandom(Lanes lanes, const GenerationContext<Real>& context,
                                         GeneRandom draws, Real* child) {
        const auto geneOf = [=](int gene, Real lower, Real upper) {
            return pointBetween(lower, upper, draws.uniform<Real>(gene));
        };
        lanes.fill(child, context.genes(), geneOf, context.lower(), context.upper());
    }
};

struct TestFunctionPrice {
    static constexpr bool kLater = false;

    TestFunction function = TestFunction::sphere;

    template <class Lanes, class Real>
    HS_PORTABLE Cost operator()(Lanes lanes, const GenerationContext<Real>& context, const Real* x) const {
        return costOfReal(errorOf(function, lanes, context.testPoint(x)));
    }
};

}  // namespace heuriscope
