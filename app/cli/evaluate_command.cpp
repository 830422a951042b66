#include <iostream>

#include "app/cli/commands.hpp"
#include "app/cli/report.hpp"
#include "engine/storage/files.hpp"
#include "engine/storage/instances/tour_file.hpp"
#include "engine/storage/runs/problem_loader.hpp"

namespace heuriscope {

int evaluateCommand(const RunSpec& spec, const std::string& tourFile, Output output) {
    if (namesFunction(spec.instance)) throw InputError("evaluate takes a route's instance, not a function");
    const RoutingProblem problem = makeProblem(spec, loadCities(spec.instance, spec.columns));
    std::cerr << noticesText(problem);
    const Tour tour = problem.fromDepot(parseTour(readFile(tourFile), tourFile, problem.instance()));
    if (const std::string fault = problem.faultOf(tour); !fault.empty())
        throw InputError(printable(tourFile) + ": the tour " + fault);
    requireRoads(problem, tour, "this route takes a missing road");
    const ObjectiveValue cost = problem.evaluate(tour);
    if (output == Output::text) {
        std::cout << costText(problem, cost, referenceFor(problem));
        return 0;
    }
    Json json = costJson(cost, referenceFor(problem));
    json["objective"] = nameIn(kObjectiveNames, problem.objective());
    json["rounding"] = nameIn(kRoundingChoices, spec.rounding);
    json["read"] = readingJson(problem);
    json["tour"] = tour;
    std::cout << dumpJson(json) << '\n';
    return 0;
}

}  // namespace heuriscope
