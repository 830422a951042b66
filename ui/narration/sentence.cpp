#include "ui/narration/sentence.hpp"

#include <QHash>
#include <algorithm>
#include <cmath>

#include "engine/algorithms/eax/population_edges.hpp"
#include "engine/core/algorithm.hpp"
#include "engine/probes/marked_edges.hpp"
#include "engine/probes/traces.hpp"
#include "engine/routing/tiny_search.hpp"
#include "ui/narration/headline.hpp"
#include "ui/support/format.hpp"

namespace heuriscope::ui {
namespace {

/// What the search does, and how far that has got. The second is empty where the frame does not tell.
struct Clauses {
    QString action;
    QString state = {};
};

QString counted(std::int64_t count, const QString& one, const QString& many = {}) {
    return grouped(count) + ' ' + (count == 1 ? one : (many.isEmpty() ? one + 's' : many));
}

QString asPercent(double share) {
    return QString::number(100 * share, 'f', share > 0 && share < 0.01 ? 2 : 0) + '%';
}

QString uncapitalised(QString text) {
    return text.replace(0, 1, text.left(1).toLower());
}

/// A frame that has a snapshot.
struct Narrated {
    const Scene& scene;
    const Snapshot& run;

    [[nodiscard]] bool isRoute() const { return scene.problem.as<RoutingProblem>() != nullptr; }
    [[nodiscard]] bool isLength() const { return isRoute() && !scene.isLatency(); }
    [[nodiscard]] QString solution() const { return isRoute() ? "route" : "point"; }
    [[nodiscard]] QString better() const { return isLength() ? "shorter" : "better"; }
    [[nodiscard]] QString setting(const char* name) const { return toQString(run.parameters().text(name)); }

    /// Such as "40 ants".
    [[nodiscard]] QString number(const char* name, const QString& one, const QString& many = {}) const {
        return counted(setting(name).toLongLong(), one, many);
    }

    /// The latest value of one of the algorithm's own curves.
    [[nodiscard]] std::optional<double> trace(std::string_view label) const {
        const auto traces = run.probes.find<Traces>();
        if (!traces || traces->iterations.empty()) return std::nullopt;
        const auto series = std::ranges::find(traces->series, label, &Traces::Series::label);
        if (series == traces->series.end() || !std::isfinite(series->values.back())) return std::nullopt;
        return series->values.back();
    }

    /// `words` with that value in place of %1, as a percentage.
    [[nodiscard]] QString shareIn(const QString& words, std::string_view label) const {
        const std::optional<double> share = trace(label);
        return share ? words.arg(asPercent(*share)) : QString();
    }

    [[nodiscard]] QString diversity() const {
        const std::vector<CurvePoint>& points = run.curve.points();
        if (points.empty() || points.back().population.islands == 0) return {};
        const double share = points.back().population.diversity;
        if (!std::isfinite(share)) return {};
        if (share < 0.005) return "by now they are all nearly the same";
        return share > 0.9 ? "they are about as varied as random ones"
                           : "they are now " + asPercent(share) + " as varied as random ones";
    }

    [[nodiscard]] QString lastGain() const {
        const std::vector<CurvePoint>& points = run.curve.points();
        if (points.empty()) return {};
        // The curve is thinned, so the gain may have come a little before its point.
        const auto reached = std::ranges::find(points, points.back().best, &CurvePoint::best);
        if (reached == points.end()) return {};
        const std::int64_t since = run.iterations - reached->iteration;
        return since == 0 ? QString()
                          : "no " + better() + ' ' + solution() + " has come in the last " +
                                (since == 1 ? "iteration" : counted(since, "iteration"));
    }

    [[nodiscard]] MarkedEdges caption() const {
        const auto marked = run.probes.find<MarkedEdges>();
        return marked ? MarkedEdges{marked->step, marked->detail} : MarkedEdges{};
    }

    [[nodiscard]] QString stepDetail() const { return uncapitalised(toQString(caption().detail)); }
};

Clauses tellInsertion(const Narrated& now) {
    static const QHash<QString, QString> kNextCity{{"nearest", "the city nearest to it"},
                                                   {"farthest", "the city farthest from it"},
                                                   {"random", "a random city"}};
    return {"A small loop grows by taking in " + kNextCity.value(now.setting("rule"), "the cheapest city") +
                ", wherever that adds the least length",
            now.stepDetail()};
}

Clauses tellChristofides(const Narrated& now) {
    static const QHash<QString, QString> kStages{
        {"Spanning tree", "First, the cities are joined by the shortest possible tree"},
        {"Matching", "Second, the cities with an odd number of edges are joined in pairs"},
        {"Euler tour", "Third, a walk follows every edge of the tree and of the pairs once"},
        {"Shortcuts", "Last, the walk skips the cities that it visits twice, which leaves a tour"}};
    return {kStages.value(toQString(now.caption().step),
                          "A tour is built from the shortest tree that joins all the cities"),
            now.stepDetail()};
}

Clauses tellLocalSearch(const Narrated& now) {
    return {QString("Local search %1 the route by replacing a few edges whenever that makes it %2")
                .arg(now.isLength() ? "untangles" : "improves", now.better()),
            "it has made " + counted(now.run.iterations, "such move") + " so far"};
}

Clauses tellAnnealing(const Narrated& now) {
    return {"Annealing tries random changes to a " + now.solution() +
                ", and keeps some that make it worse, fewer as the temperature falls",
            now.shareIn("it now accepts %1 of what it tries", "Acceptance rate")};
}

Clauses tellTabu(const Narrated& now) {
    static const QHash<QString, QString> kLastMove{
        {"Downhill move", "its last move improved the route"},
        {"Uphill move", "its last move made the route worse"},
        {"Sideways move", "its last move left the cost as it was"},
        {"Aspiration", "it has just made an exception for a new best route"},
        {"No admissible move", "just now, no move was allowed"}};
    return {"Tabu search makes the best move allowed, even a bad one" +
                QString(now.setting("tenure") == "0" ? ", and at tenure 0 may undo it at once"
                                                     : ", and may not undo it for a while"),
            kLastMove.value(toQString(now.caption().step))};
}

Clauses tellAnts(const Narrated& now) {
    const bool byLength = now.setting("beta").toDouble() > 0;
    const QString choice =
        now.setting("alpha").toDouble() > 0
            ? QString("favouring %1edges on which good tours left pheromone").arg(byLength ? "short " : "")
            : (byLength ? "favouring short edges and ignoring the pheromone"
                        : "heeding neither length nor pheromone");
    return {"Tours are built by " + now.number("ants", "ant") + ", " + choice,
            now.shareIn("two tours now differ in about %1 of their edges", "Distance between tours")};
}

Clauses tellPermutationGa(const Narrated& now) {
    return {"Each generation of " + now.number("population", "tour") +
                " is bred from the last by selection, crossover and mutation",
            now.shareIn("two tours now differ in about %1 of their edges", "Distance between tours")};
}

Clauses tellEdgeAssembly(const Narrated& now) {
    const auto population = now.run.probes.find<PopulationEdges>();
    const QString tours = now.number("population", "tour");
    if (population && population->stage == eax::Stage::firstTours) {
        return {"Local search is making " + tours +
                (population->restarts > 0 ? " for a new population, since the last one has converged"
                                          : " for the first population")};
    }
    Clauses clauses{"In a population of " + tours + ", each takes edges from another where that shortens it"};
    if (population && population->sampled > 0 && population->sampled == population->tours)
        clauses.state = "between them they use " + counted(std::ssize(population->edges), "different edge");
    return clauses;
}

Clauses tellCmaEs(const Narrated& now) {
    const std::optional<double> sigma = now.trace("Step size σ");
    return {"Points are drawn from a cloud that moves towards the best of them",
            sigma ? "its step size σ is now " + formatError(*sigma) : QString()};
}

Clauses tellLShade(const Narrated& now) {
    const std::optional<double> size = now.trace("Population size");
    return {"Each individual tries a step towards one of the best, in a population that shrinks",
            size ? "it now has " + counted(std::llround(*size), "member") : now.diversity()};
}

/// By algorithm, for those whose words depend on the moment.
const QHash<QString, Clauses (*)(const Narrated&)>& tellers() {
    static const QHash<QString, Clauses (*)(const Narrated&)> all{{"insertion", tellInsertion},
                                                                  {"christofides", tellChristofides},
                                                                  {"local-search", tellLocalSearch},
                                                                  {"sa", tellAnnealing},
                                                                  {"tabu", tellTabu},
                                                                  {"aco", tellAnts},
                                                                  {"permutation-ga", tellPermutationGa},
                                                                  {"eax", tellEdgeAssembly},
                                                                  {"cma-es", tellCmaEs},
                                                                  {"l-shade", tellLShade}};
    return all;
}

Clauses tell(const Narrated& now) {
    static const QHash<QString, QString> kActions{
        {"nearest-neighbour", "The tour goes on from its last city to the nearest one not yet visited"},
        {"greedy-edge", "The shortest edge that can still be part of a tour is added next"},
        {"annealed-ils", "Each search shakes up a piece of its route and repairs it with small moves"},
        {"gvns", "Each route is improved by several kinds of move in turn, and shaken when none helps"},
        {"lk", "Chains of edge exchanges shorten the tour, which is shaken when none is left"},
        {"de",
         "Each individual tries a step made from the difference of two others, and keeps it unless it "
         "is worse"},
        {"ga", "Individuals are selected, crossed and mutated to make the next generation"},
        {"brkga", "The best individuals survive and are crossed with the rest to make the next generation"},
        {"pso", "Particles fly on, pulled towards their own best place and their neighbours' best"},
        {"boa", "Butterflies try steps guided by the best one or by two others, and keep those that gain"}};
    const Algorithm& algorithm = *now.scene.algorithm;
    if (const auto teller = tellers().value(toQString(algorithm.name))) return teller(now);
    const QString action =
        kActions.value(toQString(algorithm.name), toQString(algorithm.title) + " is looking for a " +
                                                      now.better() + ' ' + now.solution());
    if (algorithm.family == Family::construction) return {action, now.stepDetail()};
    const QString diversity = now.diversity();
    return {action, diversity.isEmpty() ? now.lastGain() : diversity};
}

QString whyEnded(const Narrated& now) {
    switch (*now.run.stopReason) {
        case StopReason::time: return "The time is up";
        case StopReason::iterations:
            return "The run has done its " + counted(now.run.iterations, "iteration");
        case StopReason::evaluations: return "The run has used up its evaluations";
        case StopReason::target: return "The run has reached its target";
        case StopReason::stall: return "The run has ended, as it had stopped improving";
        case StopReason::user: return "The run was stopped";
        case StopReason::error: return "The run has failed";
        case StopReason::finished: break;
    }
    return now.scene.algorithm->family == Family::construction ? "The tour is complete"
                                                               : "The search has come to its end";
}

QString tellResult(const Narrated& now, const Headline& headline) {
    if (!now.run.bestCost.isFeasible())
        return whyEnded(now) + ", with no feasible point: its best violates the constraints by " +
               headline.gap + '.';
    if (!std::isfinite(now.run.bestCost.real))
        return whyEnded(now) + ", with no valid " + now.solution() + '.';
    const QString cost = (headline.cost + ' ' + headline.unit).trimmed();
    const bool isFinished = now.run.stopReason == StopReason::finished;
    if (isFinished && now.scene.algorithm->name == "local-search") {
        return "No move of the chosen kinds makes this route " + now.better() + ": at " + cost +
               (headline.isSolved ? " it is a local optimum, and no better route is known."
                                  : " it is a local optimum, which another algorithm may still beat.");
    }
    const bool isBuilt = now.scene.algorithm->family == Family::construction;
    if (isBuilt && !isFinished) return whyEnded(now) + ", before the last step of the construction.";
    const QString verdict = now.isRoute() ? ", and no better one is known" : ", within 1e-8 of the optimum";
    return whyEnded(now) + (isBuilt ? ": it" : ": its best " + now.solution()) +
           (now.isLength() ? " is " + cost + " long"
                           : (now.isRoute() ? " has a total wait of " : " has the value ") + cost) +
           (headline.isSolved ? verdict : QString()) + '.';
}

}  // namespace

QString sentenceFor(const Frame& frame) {
    const auto& [scene, run, latest] = frame;
    if (!scene) return "Pick an instance on the left, or drop a file of cities here.";
    const QString title = toQString(scene->algorithm->title);
    if (!run) return title + " is being set up.";
    const Narrated now{*scene, *run};
    if (now.isRoute() && scene->routing().size() <= kMostTinyCities)
        return "With so few cities there is nothing to search for: every route can be tried.";
    if (run->stopReason) return tellResult(now, headlineOf(frame));
    if (run->iterations == 0) return "This is where " + title + " starts, before its first step.";
    const auto [action, state] = tell(now);
    return action + (state.isEmpty() ? "" : "; " + state) + '.';
}

QString mapTitleFor(const Frame& frame) {
    const auto& [scene, run, latest] = frame;
    if (!scene || !run) return "Map";
    const Snapshot& last = latest ? *latest : *run;
    const bool isAtEnd = last.stopReason && last.iterations == run->iterations;
    const Algorithm& algorithm = *scene->algorithm;
    if (algorithm.family == Family::construction && last.stopReason == StopReason::finished && isAtEnd)
        return "Constructed tour";
    if (isAtEnd) return "Best route";
    if (run->probes.find<PopulationEdges>()) return "Best route and the population's edges";
    const auto marked = run->probes.find<MarkedEdges>();
    if (!marked) return "Best route";
    if (algorithm.family == Family::construction) return "Tour under construction";
    const bool hasTrails =
        std::ranges::count(marked->layers, MarkedEdges::Style::weighted, &MarkedEdges::Layer::style) > 0;
    return hasTrails ? "Pheromone trails" : "Current route";
}

}  // namespace heuriscope::ui
