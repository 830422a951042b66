#include "engine/algorithms/gvns/dvnd.hpp"

#include "engine/routing/moves/saved_tours.hpp"

namespace heuriscope {

/// Algorithm 5, lines 12 to 28. DvndSearch launches a sweep of each neighbourhood that is in the list.
void Dvnd::dvndStep(const Result& result) {
    if (improvesHistory(result)) {
        current_ = result.to;     // 13 and 15
        neighbourhoods.refill();  // 22 to 26
    } else {
        neighbourhoods.remove(NeighbourhoodSet::only(result.neighbourhood));  // 20
    }
}

bool Dvnd::improvesHistory(const Result& result) const {
    return result.to && result.to->cost() < cost();
}

void Dvnd::step(const Result& result) {
    tracer_.emplace(tallies_).swept(static_cast<MoveKind>(result.neighbourhood));
    // Line 16: another sweep has overtaken this one, whose neighbourhood therefore stays in the list.
    if (!improvesHistory(result) && result.from != current_) return;

    tracedFrom_ = result.from;
    tracedKept_ = kept_;
    tracedRestart_ = restart_;
    for (const Candidate& move : result.moves) tracer_->applied(move.move.splice(), move.change);
    RandomStream random(settings_.seed, restart_, kicks_);
    gvnsStep(*this, settings_, random, [&] { dvndStep(result); });
    tracedSteps_ = tracer_->steps();
}

/// Routes are never changed in place, so there is nothing to revert: a shake starts from the kept one.
void Dvnd::keepOrRevert(bool keep) {
    if (current_ != kept_) tracer_->keptOrReverted(keep, cost() - keptCost());
    if (keep) kept_ = current_;
}

void Dvnd::shake(const Splice& kick) {
    auto kicked = std::make_shared<HostRoute>(*kept_);
    tracer_->kicking();
    tracer_->applied(kick, kicked->apply(kick));
    current_ = std::move(kicked);
    ++kicks_;
}

void Dvnd::end() {
    ++restart_;
    if (!finished()) beginRestart(firstRoutes_[restart_]);
}

void Dvnd::updateBest() {
    if (cost() < best_->cost()) best_ = current_;
}

Dvnd::Dvnd(RoutingProblem problem, const GvnsSettings& settings, std::vector<Tour> firstRoutes)
    : problem_(std::move(problem)), firstRoutes_(std::move(firstRoutes)) {
    retune(settings);
    beginRestart(firstRoutes_.front());
    best_ = tracedFrom_ = tracedKept_ = current_;
    tallies_.triesAreSweeps = true;
}

Dvnd::SharedRoute Dvnd::routeOf(const Tour& tour) const {
    return std::make_shared<const HostRoute>(problem_, tour);
}

void Dvnd::beginRestart(const Tour& tour) {
    current_ = kept_ = routeOf(tour);
    failedRounds = 0;
    neighbourhoods.refill();
}

void Dvnd::retune(const GvnsSettings& settings) {
    settings_ = settings;
    neighbourhoods = {settings.selector.neighbourhoods};
}

void Dvnd::acceptMigrant(const Tour& tour) {
    beginRestart(tour);
    updateBest();
}

void Dvnd::save(StateArchive& checkpoint) const {
    checkpoint.put("routes", joined({current_->tour(), kept_->tour(), best_->tour()}));
    checkpoint.putInt("restart", restart_);
    checkpoint.putInt("failed rounds", failedRounds);
    checkpoint.putInt("kicks", kicks_);
}

void Dvnd::restore(const StateArchive& checkpoint) {
    const std::vector<Tour> routes = savedTours(checkpoint, "routes", size(), 3);
    tracedFrom_ = current_ = routeOf(routes[0]);
    tracedKept_ = kept_ = routeOf(routes[1]);
    best_ = routeOf(routes[2]);
    restart_ = static_cast<int>(checkpoint.getInt("restart", 0, std::ssize(firstRoutes_)));
    failedRounds = static_cast<int>(checkpoint.getInt("failed rounds"));
    kicks_ = checkpoint.getInt("kicks");
    neighbourhoods.refill();
}

MoveReport Dvnd::report(std::int64_t iteration) const {
    MoveReport report{{tracedRestart_, iteration, tracedFrom_->tour(), tracedKept_->tour(),
                       tracedFrom_->cost(), tracedSteps_},
                      tallies_};
    report.tallies.iterations = iteration;
    return report;
}

}  // namespace heuriscope
