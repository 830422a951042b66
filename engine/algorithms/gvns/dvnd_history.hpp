#pragma once

#include "engine/algorithms/gvns/work.hpp"
#include "engine/core/parameter.hpp"
#include "engine/routing/moves/host_route.hpp"
#include "engine/routing/pool/move_tracer.hpp"
#include "engine/support/state_archive.hpp"

namespace heuriscope {

/// The control of GVNS with DVND (Rios, Algorithms 4 and 5), apart from threads and devices.
///
/// The history is the best route that any neighbourhood has reached in this descent. Each sweeps the history
/// as it was at its launch, and its result replaces the history if it is better. One that finds nothing waits
/// until the history changes. When all five wait the descent is over, and a kick or the next restart follows.
class DvndHistory {
public:
    using Shared = std::shared_ptr<const HostRoute>;

    /// What a sweep made of the route that it was given.
    struct Result {
        Neighbourhood neighbourhood = Neighbourhood::swap;
        Shared from;
        Shared to = {};  ///< Null if it found nothing.
        std::vector<Candidate> moves = {};
    };

    /// Of `settings`, the seed, the moves, the rounds and the kicks' sizes count.
    DvndHistory(RoutingProblem problem, const Sweep& settings, std::vector<Tour> firstRoutes);

    [[nodiscard]] const Shared& current() const { return current_; }
    [[nodiscard]] const HostRoute& best() const { return *best_; }
    /// Of this restart's present and kept routes.
    [[nodiscard]] Cost lowerCost() const { return std::min(current_->cost(), kept_->cost()); }
    [[nodiscard]] bool finished() const { return restart_ == std::ssize(firstRoutes_); }
    [[nodiscard]] bool waits(Neighbourhood neighbourhood) const {
        return (open().bits & MoveSet::bitOf(neighbourhood)) == 0;
    }

    void take(const Result& result);

    // As a Search's. Each has all neighbourhoods sweep the present route again.
    void retune(const ParameterValues& parameters);
    void acceptMigrant(const Tour& tour);
    void restore(const StateArchive& checkpoint);
    void save(StateArchive& checkpoint) const;

    /// The latest sweep that was not beaten to it by another, and the tallies of all.
    [[nodiscard]] MoveReport report(std::int64_t iteration) const;

private:
    [[nodiscard]] MoveSet open() const { return {settings_.moves.bits & ~exhausted_}; }
    void beginRestart();
    void endDescent(MoveTracer& tracer);

    RoutingProblem problem_;
    Sweep settings_;
    std::vector<Tour> firstRoutes_;
    Shared current_, kept_, best_;
    unsigned exhausted_ = 0;
    int restart_ = 0;
    int failedRounds_ = 0;
    std::int64_t kicks_ = 0;

    MoveTallies tallies_;
    Shared tracedFrom_, tracedKept_;
    int tracedRestart_ = 0;
    std::vector<TraceStep> tracedSteps_{TraceStep{TraceStep::Event::noGain}};
};

}  // namespace heuriscope
