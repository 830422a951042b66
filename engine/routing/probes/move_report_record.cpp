#include "engine/core/probe_record.hpp"
#include "engine/problems/routing/routing_problem.hpp"
#include "engine/routing/moves/saved_tours.hpp"
#include "engine/routing/probes/move_report.hpp"

namespace heuriscope {
namespace {

template <class Enum>
Enum enumFrom(const Json& json, Enum last) {
    const int value = json;
    if (value < 0 || value > static_cast<int>(last)) throw Damaged("moves");
    return static_cast<Enum>(value);
}

Json stepJson(const TraceStep& step) {
    Json moves = Json::array();
    for (const auto& [kind, splice, change] : step.moves) {
        moves.push_back({kind, change, splice.front.first, splice.front.last, splice.back.first,
                         splice.back.last, splice.reverseFront, splice.reverseBack});
    }
    return {step.event, moves, step.swept ? Json(*step.swept) : Json(), step.change};
}

TraceStep stepFrom(const Json& json, int size) {
    TraceStep step{enumFrom(json.at(0), TraceStep::Event::revert), {}, {}, json.at(3)};
    if (!json.at(2).is_null()) step.swept = enumFrom(json.at(2), MoveKind::orOpt3);
    for (const Json& move : json.at(1)) {
        const Splice splice{{move.at(2), move.at(3)}, {move.at(4), move.at(5)}, move.at(6), move.at(7)};
        const auto [front, back] = std::pair(splice.front, splice.back);
        if (front.first < 1 || front.last < front.first - 1 || back.first <= front.last ||
            back.last < back.first || back.last >= size)
            throw Damaged("moves");
        step.moves.push_back({enumFrom(move.at(0), MoveKind::kick), splice, move.at(1)});
    }
    if (step.event == TraceStep::Event::moves && step.moves.empty()) throw Damaged("moves");
    return step;
}

}  // namespace

void MoveReport::save(ProbeRecord& record) const {
    Json json{{"search", trace.search},        {"iteration", trace.iteration},     {"cost", trace.cost},
              {"counted", tallies.iterations}, {"sweeps", tallies.triesAreSweeps}, {"steps", Json::array()}};
    for (const TraceStep& step : trace.steps) json["steps"].push_back(stepJson(step));
    for (const MoveTally& tally : tallies.kinds)
        json["tallies"].push_back({tally.tries, tally.successes, tally.gain});
    record.notes["moves"] = std::move(json);
    record.arrays.put("traced routes", joined({trace.start, trace.kept}));
}

std::optional<MoveReport> MoveReport::load(const ProbeRecord& record, const Problem& problem) {
    if (!record.notes.contains("moves") || problem->kind() != ProblemKind::routing) return std::nullopt;
    const Json& json = record.notes["moves"];
    const int size = problem.get<RoutingProblem>().size();
    const std::vector<Tour> routes = savedCycles(record.arrays, "traced routes", size, 2);
    MoveReport report{{json.at("search"), json.at("iteration"), routes[0], routes[1], json.at("cost")},
                      {{}, json.at("counted"), json.at("sweeps")}};
    for (const Json& step : json.at("steps")) report.trace.steps.push_back(stepFrom(step, size));
    if (report.trace.steps.empty()) throw Damaged("moves");
    for (int kind = 0; kind < kMoveKinds; ++kind) {
        const Json& tally = json.at("tallies").at(kind);
        report.tallies.kinds[kind] = {tally.at(0), tally.at(1), tally.at(2)};
    }
    return report;
}

}  // namespace heuriscope
