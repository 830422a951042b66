#include "engine/algorithms/gvns/dvnd_history.hpp"

#include <algorithm>

namespace heuriscope {

DvndHistory::DvndHistory(RoutingProblem problem, const Sweep& settings, std::vector<Tour> firstRoutes)
    : problem_(std::move(problem)), settings_(settings), firstRoutes_(std::move(firstRoutes)) {
    beginRestart();
    tracedFrom_ = tracedKept_ = current_;
    tallies_.triesAreSweeps = true;
}

void DvndHistory::take(const Result& result) {
    Narrator narrator(tallies_);
    narrator.swept(static_cast<MoveKind>(result.neighbourhood));
    const bool gains = result.to && result.to->cost() < current_->cost();
    if (!gains && result.from != current_) return;

    tracedFrom_ = result.from;
    tracedKept_ = kept_;
    tracedRestart_ = restart_;
    for (const Candidate& move : result.moves) narrator.applied(move.move.splice(), move.change);
    if (gains) {
        current_ = result.to;
        exhausted_ = {};
    } else {
        exhausted_[static_cast<int>(result.neighbourhood)] = true;
        if (std::ranges::count(exhausted_, false) == 0) endDescent(narrator);
    }
    if (current_->cost() < best_->cost()) best_ = current_;
    tracedSteps_ = narrator.steps();
}

void DvndHistory::beginRestart() {
    current_ = kept_ = std::make_shared<const HostRoute>(problem_, firstRoutes_[restart_]);
    if (!best_) best_ = current_;
    failedRounds_ = 0;
}

void DvndHistory::endDescent(Narrator& narrator) {
    const bool gained = current_->cost() < kept_->cost();
    if (current_ != kept_) narrator.settled(gained, current_->cost() - kept_->cost());
    if (gained) kept_ = current_;
    failedRounds_ = gained ? 0 : failedRounds_ + 1;
    exhausted_ = {};
    if (failedRounds_ >= settings_.roundsWithoutGain) {
        ++restart_;
        if (!finished()) beginRestart();
        return;
    }
    RandomStream random(settings_.seed, restart_, kicks_++);
    const Splice kick =
        randomDoubleBridge(random, problem_.size(), settings_.shortestKick, settings_.longestKick);
    auto kicked = std::make_shared<HostRoute>(*kept_);
    narrator.kicking();
    narrator.applied(kick, kicked->apply(kick));
    current_ = std::move(kicked);
}

MoveReport DvndHistory::report(std::int64_t iteration) const {
    MoveReport report{{tracedRestart_, iteration, tracedFrom_->tour(), tracedKept_->tour(),
                       tracedFrom_->cost(), tracedSteps_},
                      tallies_};
    report.tallies.iterations = iteration;
    return report;
}

}  // namespace heuriscope
