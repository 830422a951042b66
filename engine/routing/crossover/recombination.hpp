#pragma once

#include "engine/routing/crossover/recombiner.hpp"
#include "engine/routing/moves/neighbour_lists.hpp"
#include "engine/routing/pool/search_pool.hpp"

namespace heuriscope {

/// Now and then takes the searches' best routes to the host, recombines them and sends them back.
class Recombination {
public:
    /// The problem, the pool and the neighbours must outlive this.
    Recombination(const SearchSetup& setup, const ParameterValues& parameters, Device& device,
                  SearchPool& pool, const std::vector<City>& neighbours);

    /// The next time after `iteration` that a round falls due.
    [[nodiscard]] std::int64_t dueAfter(std::int64_t iteration) const;

    /// Works for about a slice on the round that follows `iteration`. Returns whether it is over.
    bool proceed(std::int64_t iteration);

    /// Gives the slice the best route from before the last fresh start, if that is still the best.
    void restoreIncumbent(Slice& slice) const;

    // Between rounds.
    void save(StateArchive& checkpoint) const;
    void restore(const StateArchive& checkpoint);

private:
    SearchPool& pool_;
    HostModel distance_;
    std::vector<Tour> firstRoutes_;  ///< As the first round found them, to start again from.
    std::unique_ptr<Recombiner> recombiner_;
    bool usesEax_;
    int period_;
    std::int64_t firstDue_;
    bool begun_ = false;
    Tour incumbent_;
    Cost incumbentCost_ = kInfiniteCost;
};

}  // namespace heuriscope
