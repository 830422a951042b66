// GVNS with DVND, the distributed VND of Rios's Algorithms 4 and 5. Its threads and devices are in
// dvnd_search.cpp.
//
//   DVND(s), with Algorithm 5's line numbers; the history H starts as {s}
//    2  s ← the best of H
//    3  for each neighbourhood k: launch a sweep of k on s_k ← s
//    7  Q ← {}
//    8  while some neighbourhood is not in Q
//    9      k ← the next sweep to end
//   11      s ← s_k with the selected moves applied
//   12      if f(s) < f(s_k): H ← H ∪ {s}
//   16      if the best of H is better than s_k: sweep k again on it;  else Q ← Q ∪ {k}
//   22      each neighbourhood in Q whose route the best of H beats leaves Q, and is swept again on that
//
// Only the best of the history H is ever read, so it is all that is kept: the current route. The list of
// neighbourhoods holds those that are not in Q.
#pragma once

#include "engine/algorithms/gvns/gvns.hpp"
#include "engine/routing/moves/host_route.hpp"
#include "engine/routing/pool/move_tracer.hpp"
#include "engine/support/state_archive.hpp"

namespace heuriscope {

/// Its restarts come one after another.
class Dvnd {
public:
    using SharedRoute = std::shared_ptr<const HostRoute>;

    /// What a sweep made of the route that it was given.
    struct Result {
        Neighbourhood neighbourhood = Neighbourhood::swap;
        SharedRoute from;
        SharedRoute to = {};  ///< Null if it found nothing.
        std::vector<Candidate> moves = {};
    };

    Dvnd(RoutingProblem problem, const GvnsSettings& settings, std::vector<Tour> firstRoutes);

    [[nodiscard]] const SharedRoute& current() const { return current_; }
    [[nodiscard]] const HostRoute& best() const { return *best_; }
    [[nodiscard]] bool finished() const { return restart_ == std::ssize(firstRoutes_); }

    /// One gvnsStep, for a sweep that has ended.
    void step(const Result& result);

    // As a Search's. All but `save` have every neighbourhood sweep the current route again.
    void retune(const GvnsSettings& settings);
    void acceptMigrant(const Tour& tour);
    void restore(const StateArchive& checkpoint);
    void save(StateArchive& checkpoint) const;

    /// The latest sweep that another did not overtake, and the tallies of all.
    [[nodiscard]] MoveReport report(std::int64_t iteration) const;

    // The restart, as gvnsStep uses it.
    NeighbourhoodList neighbourhoods;
    int failedRounds = 0;
    [[nodiscard]] int size() const { return problem_.size(); }
    [[nodiscard]] Cost cost() const { return current_->cost(); }
    [[nodiscard]] Cost keptCost() const { return kept_->cost(); }
    void keepOrRevert(bool keep);
    void shake(const Splice& kick);
    void end();
    void updateBest();

private:
    [[nodiscard]] bool improvesHistory(const Result& result) const;
    void dvndStep(const Result& result);
    [[nodiscard]] SharedRoute routeOf(const Tour& tour) const;
    void beginRestart(const Tour& tour);

    RoutingProblem problem_;
    GvnsSettings settings_;
    std::vector<Tour> firstRoutes_;
    SharedRoute current_, kept_, best_;
    int restart_ = 0;
    std::int64_t kicks_ = 0;

    MoveTallies tallies_;
    std::optional<MoveTracer> tracer_;  ///< Of the latest step.
    SharedRoute tracedFrom_, tracedKept_;
    int tracedRestart_ = 0;
    std::vector<TraceStep> tracedSteps_{TraceStep{TraceStep::Event::noGain}};
};

}  // namespace heuriscope
