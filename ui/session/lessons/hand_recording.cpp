#include "ui/session/lessons/hand_recording.hpp"

#include <algorithm>

#include "engine/storage/runs/run_writer.hpp"

namespace heuriscope::ui {
namespace {

using HandEdges = std::vector<MarkedEdges::Edge>;

HandEdges edgesLacking(HandEdges edges, const HandEdges& others) {
    std::erase_if(edges, [&others](const MarkedEdges::Edge& edge) {
        return std::ranges::any_of(others, [&edge](const MarkedEdges::Edge& other) {
            return std::minmax(edge.one, edge.other) == std::minmax(other.one, other.other);
        });
    });
    return edges;
}

}  // namespace

HandRecording::HandRecording(QString path, RunSpec spec, Problem problem)
    : path_(std::move(path)), problem_(std::move(problem)) {
    latest_.spec = std::move(spec);
    latest_.devices = {{.info = {.name = "A person"}}};
    latest_.stopReason = StopReason::finished;
}

void HandRecording::advance(const Tour& tour, double seconds, MarkedEdges picture) {
    const ObjectiveValue cost = problem_->evaluate({tour});
    if (latest_.best.tour.empty() || cost.real < latest_.bestCost.real) {
        latest_.best = {tour};
        latest_.bestCost = cost;
    }
    latest_.current = tour;
    latest_.evaluations = ++latest_.iterations;
    latest_.seconds = latest_.devices.front().idleSeconds = seconds;
    latest_.curve.append({latest_.iterations, latest_.evaluations, seconds, latest_.bestCost.real, cost.real,
                          cost.real, cost.real});
    latest_.probes.put(makeProbe(std::move(picture)));
}

void HandRecording::begin(const Tour& tour, const std::vector<double>& seconds) {
    const HandEdges edges = MarkedEdges::edgesOf(tour, problem_);
    std::vector<Snapshot> frames;
    // As under a construction, every frame has the cost of the tour that it leads to.
    for (std::size_t cities = 2; cities < seconds.size(); ++cities) {
        advance(tour, seconds[cities - 1],
                {"Building",
                 std::to_string(cities) + " of " + std::to_string(tour.size()) + " cities",
                 {{"So far",
                   MarkedEdges::Style::route,
                   {edges.begin(), edges.begin() + static_cast<std::ptrdiff_t>(cities) - 1}}}});
        frames.push_back(latest_);
    }
    advance(tour, seconds.empty() ? 0 : seconds.back(),
            {"The first tour", {}, {{"Tour", MarkedEdges::Style::route, edges}}});
    frames.push_back(latest_);
    RunWriter writer(path_.toStdString());
    writer.create(latest_.spec, problem_);
    for (const Snapshot& frame : frames) writer.write(frame, true);
}

void HandRecording::add(const Tour& tour, double seconds) {
    const HandEdges before = MarkedEdges::edgesOf(latest_.current, problem_);
    const HandEdges after = MarkedEdges::edgesOf(tour, problem_);
    advance(tour, seconds,
            {"A move by hand",
             {},
             {{"Tour", MarkedEdges::Style::route, after},
              {"Removed", MarkedEdges::Style::removed, edgesLacking(before, after)},
              {"Added", MarkedEdges::Style::added, edgesLacking(after, before)}}});
    RunWriter writer(path_.toStdString());
    writer.reopen();
    writer.write(latest_, true);
}

}  // namespace heuriscope::ui
