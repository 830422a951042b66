// What a rule sees while it makes one generation of one island.
#pragma once

#include "engine/population/kernel/gene_random.hpp"
#include "engine/population/kernel/population.hpp"

namespace heuriscope {

struct MemberPair {
    int one = 0;
    int other = 0;
};

/// Its members are the parents: the generation before, with their costs and their state.
template <class Real>
class GenerationContext {
public:
    /// `constants` are the population's, or a copy in faster memory. With a `stamp` other than 0,
    /// the order is still being written, and entries that bear the stamp are ready.
    HS_PORTABLE GenerationContext(const Population& population, const std::byte* constants,
                                  std::int64_t generation, int island, bool isStart, int stamp = 0)
        : population_(population),
          constants_(constants),
          generation_(generation),
          island_(island),
          parents_(population.slot(generation + 1, island)),
          parentRows_(population.row(parents_)),
          isStart_(isStart),
          stamp_(stamp) {}

    [[nodiscard]] HS_PORTABLE const Population& population() const { return population_; }
    /// The one that is being made.
    [[nodiscard]] HS_PORTABLE std::int64_t generation() const { return generation_; }
    /// Whether the island begins at random in this generation, and so has no parents.
    [[nodiscard]] HS_PORTABLE bool isStart() const { return isStart_; }
    [[nodiscard]] HS_PORTABLE int size() const { return population_.size; }
    [[nodiscard]] HS_PORTABLE int genes() const { return population_.genes; }
    [[nodiscard]] HS_PORTABLE int elite() const { return population_.policy.elite; }
    [[nodiscard]] HS_PORTABLE const Real* constant(Constant which) const {
        return reinterpret_cast<const Real*>(constants_ + population_.offsetOf(which));
    }
    [[nodiscard]] HS_PORTABLE const Real* lower() const { return constant(Constant::lower); }
    [[nodiscard]] HS_PORTABLE const Real* upper() const { return constant(Constant::upper); }

    /// The members at two ranks. Asking for both at once lets a GPU's loads overlap.
    [[nodiscard]] HS_PORTABLE MemberPair ranked(MemberPair ranks) const {
        const volatile int* order = population_.orderOf(island_);
        MemberPair entries;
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
    [[nodiscard]] HS_PORTABLE Role roleOf(int member) const { return population_.roles[parents_ + member]; }

    template <class State>
    [[nodiscard]] HS_PORTABLE StateView<State, const Real> stateOf(int member) const {
        return {population_.state(parents_ + member), population_.rowBytes};
    }
    /// Only `tell` may write to it.
    template <class State>
    [[nodiscard]] HS_PORTABLE StateView<State, Real> islandState() const {
        return {population_.islandState(island_), population_.rowBytes};
    }

    [[nodiscard]] HS_PORTABLE int slotOfChild(int member) const {
        return population_.slot(generation_, island_, member);
    }

    /// A member's own stream; that of `size()` is the whole island's.
    [[nodiscard]] HS_PORTABLE RandomStream random(int member) const {
        return {population_.seed, island_ * (size() + 1) + member, generation_};
    }

private:
    const Population& population_;
    const std::byte* constants_;
    std::int64_t generation_;
    int island_;
    int parents_;
    const std::byte* parentRows_;
    bool isStart_;
    int stamp_;
};

}  // namespace heuriscope
