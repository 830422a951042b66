#include "engine/algorithms/gvns/dvnd_history.hpp"

#include "engine/algorithms/gvns/settings.hpp"
#include "engine/routing/moves/saved_tours.hpp"

namespace heuriscope {

DvndHistory::DvndHistory(RoutingProblem problem, const Sweep& settings, std::vector<Tour> firstRoutes)
    : problem_(std::move(problem)), settings_(settings), firstRoutes_(std::move(firstRoutes)) {
    beginRestart();
    tracedFrom_ = tracedKept_ = current_;
    tallies_.triesAreSweeps = true;
}

void DvndHistory::take(const Result& result) {
    MoveTracer tracer(tallies_);
    tracer.swept(static_cast<MoveKind>(result.neighbourhood));
    const bool gains = result.to && result.to->cost() < current_->cost();
    if (!gains && result.from != current_) return;

    tracedFrom_ = result.from;
    tracedKept_ = kept_;
    tracedRestart_ = restart_;
    for (const Candidate& move : result.moves) tracer.applied(move.move.splice(), move.change);
    if (gains) {
        current_ = result.to;
        exhausted_ = 0;
    } else {
        exhausted_ |= MoveSet::bitOf(result.neighbourhood);
        if (open().bits == 0) endDescent(tracer);
    }
    if (current_->cost() < best_->cost()) best_ = current_;
    tracedSteps_ = tracer.steps();
}

void DvndHistory::retune(const ParameterValues& parameters) {
    heuriscope::retune(settings_, parameters, problem_.size());
    exhausted_ = 0;
}

void DvndHistory::acceptMigrant(const Tour& tour) {
    current_ = kept_ = std::make_shared<const HostRoute>(problem_, tour);
    if (current_->cost() < best_->cost()) best_ = current_;
    failedRounds_ = 0;
    exhausted_ = 0;
}

void DvndHistory::save(StateArchive& checkpoint) const {
    checkpoint.put("routes", joined({current_->tour(), kept_->tour(), best_->tour()}));
    checkpoint.putInt("restart", restart_);
    checkpoint.putInt("failed rounds", failedRounds_);
    checkpoint.putInt("kicks", kicks_);
}

void DvndHistory::restore(const StateArchive& checkpoint) {
    const std::vector<Tour> routes = savedTours(checkpoint, "routes", problem_.size(), 3);
    tracedFrom_ = current_ = std::make_shared<const HostRoute>(problem_, routes[0]);
    tracedKept_ = kept_ = std::make_shared<const HostRoute>(problem_, routes[1]);
    best_ = std::make_shared<const HostRoute>(problem_, routes[2]);
    restart_ = static_cast<int>(checkpoint.getInt("restart", 0, std::ssize(firstRoutes_)));
    failedRounds_ = static_cast<int>(checkpoint.getInt("failed rounds"));
    kicks_ = checkpoint.getInt("kicks");
    exhausted_ = 0;
}

void DvndHistory::beginRestart() {
    current_ = kept_ = std::make_shared<const HostRoute>(problem_, firstRoutes_[restart_]);
    if (!best_) best_ = current_;
    failedRounds_ = 0;
}

void DvndHistory::endDescent(MoveTracer& tracer) {
    const bool gained = current_->cost() < kept_->cost();
    if (current_ != kept_) tracer.settled(gained, current_->cost() - kept_->cost());
    if (gained) kept_ = current_;
    failedRounds_ = gained ? 0 : failedRounds_ + 1;
    exhausted_ = 0;
    if (failedRounds_ >= settings_.roundsWithoutGain) {
        ++restart_;
        if (!finished()) beginRestart();
        return;
    }
    RandomStream random(settings_.seed, restart_, kicks_++);
    const Splice kick =
        randomDoubleBridge(random, problem_.size(), settings_.shortestKick, settings_.longestKick);
    auto kicked = std::make_shared<HostRoute>(*kept_);
    tracer.kicking();
    tracer.applied(kick, kicked->apply(kick));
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
