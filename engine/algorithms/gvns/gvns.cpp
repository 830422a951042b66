#include "engine/algorithms/gvns/gvns.hpp"

#include <fmt/core.h>

#include "engine/algorithms/gvns/dvnd.hpp"
#include "engine/algorithms/gvns/lockstep.hpp"
#include "engine/algorithms/gvns/placement.hpp"
#include "engine/algorithms/gvns/settings.hpp"
#include "engine/problems/routing/routing_problem.hpp"
#include "engine/routing/moves/move_switches.hpp"
#include "engine/routing/probes/move_report.hpp"

namespace heuriscope {
namespace {

// Past this, building the first routes takes minutes and one descent takes days.
constexpr int kMostGvnsCities = 20'000;

bool isDvnd(const ParameterValues& parameters) {
    return parameters.get<std::string>("search") == "dvnd";
}

void requireCompatible(const ParameterValues& parameters) {
    const bool placed = parameters.chosen("placement", kPlacements).has_value();
    const Selection selection = parameters.chosen("select", kSelections);
    if (placed && isDvnd(parameters))
        throw InputError("search=dvnd places its own work; leave placement at resident");
    if ((placed || isDvnd(parameters)) && selection != Selection::best && selection != Selection::multi) {
        throw InputError(fmt::format("{} takes select=best or select=multi, not {}",
                                     placed ? "a placement" : "search=dvnd", nameIn(kSelections, selection)));
    }
}

std::unique_ptr<Search> createGvns(const SearchSetup& setup, Device& device) {
    if (setup.problem.get<RoutingProblem>().size() > kMostGvnsCities) {
        throw InputError(
            fmt::format("gvns prices n² moves for each one it makes, so it takes up to {} cities; {} "
                        "has {}. Use annealed-ils",
                        kMostGvnsCities, setup.problem.get<RoutingProblem>().instance().name,
                        setup.problem.get<RoutingProblem>().size()));
    }
    requireCompatible(setup.parameters);
    return isDvnd(setup.parameters) ? makeDvndGvns(setup, device) : makeLockstepGvns(setup, device);
}

}  // namespace

Algorithm gvnsAlgorithm() {
    return {
        .name = "gvns",
        .title = "GVNS (Rios)",
        .summary =
            "Each restart builds a greedy random route, then alternates a descent through five whole "
            "neighbourhoods with a double-bridge kick.",
        .iteration = "one sweep of a neighbourhood in every restart, or with dvnd five sweeps in one",
        .endsByItself = true,
        .parameters = withMoveSwitches({
            wholeParameter("restarts", "Restarts",
                           "How many independent routes are built and improved, side by side.", 1, 4096, 10),
            choiceParameter("search", "Descent",
                            "vnd tries swap, 2-opt and or-opt 1 to 3 in that order; rvnd in a random "
                            "one; dvnd all at once, on several streams or devices.",
                            {"vnd", "rvnd", "dvnd"}, "rvnd"),
            choiceParameter("select", "Selection",
                            "What a sweep applies: its best move, its first gain, many that do not "
                            "conflict, or the best such set from all five neighbourhoods.",
                            namesIn(kSelections), "best"),
            choiceParameter(
                "placement", "Placement",
                "resident keeps everything on the device. The others are the thesis's, for comparison: "
                "after C comes what one CPU thread does, and after G what the device does. F is the "
                "control, A the update of an n² table, and V the evaluation.",
                namesIn(kPlacements), "resident"),
            choiceParameter("start", "First route", "Greedy at random, or wholly random.",
                            {"greedy", "random"}, "greedy"),
            live(wholeParameter(
                "rounds", "Rounds",
                "A restart ends after this many kicks in a row without gain. Auto is the number "
                "of cities, up to 100.",
                0, 1e9)),
            realParameter("alpha", "Largest α",
                          "Each next city is drawn from the nearest α share of those left. A restart "
                          "draws its α from 0 up to this, in hundredths.",
                          0, 1, 0.25),
            live(wholeParameter("kick", "Kick size",
                                "The longest segment that a kick moves, in cities. Auto is a tenth of them.",
                                1, kMostCities),
                 SliderRange{1, 1000, true}),
        }),
        .probes = {&probeType<MoveReport>()},
        .create = createGvns,
        .gpuThreads =
            [](const ParameterValues& given, const Problem& problem) {
                return 32.0 * given.getInt("restarts") * problem.as<RoutingProblem>()->size();
            },
        .isAsynchronous = isDvnd,
        .division = {.parameter = "restarts",
                     .unit = "restarts",
                     .fewest = 1,
                     .usualSync = [](const Problem&) -> std::int64_t { return 2000; }},
    };
}

}  // namespace heuriscope
