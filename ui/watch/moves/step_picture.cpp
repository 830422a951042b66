#include "ui/watch/moves/step_picture.hpp"

#include <algorithm>

#include "ui/session/runs/scene.hpp"
#include "ui/support/format.hpp"

namespace heuriscope::ui {
namespace {

/// An edge that only turned round is in both. A path has no edge back to the depot.
StepPicture::Edges edgesOnlyIn(const RoutingProblem& problem, const Tour& tour, const Tour& other) {
    const int size = problem.size();
    const int edges = countedEdges(problem);
    Tour next(size, -1);
    for (int at = 0; at < edges; ++at) next[other[at]] = other[(at + 1) % size];
    StepPicture::Edges only;
    for (int at = 0; at < edges; ++at) {
        const City from = tour[at];
        const City to = tour[(at + 1) % size];
        if (next[from] != to && next[to] != from) only.emplace_back(from, to);
    }
    return only;
}

QString nameOf(const TraceStep& step) {
    switch (step.event) {
        case TraceStep::Event::keep: return "Keep the new route";
        case TraceStep::Event::revert: return "Go back to the kept route";
        case TraceStep::Event::noGain:
            return step.swept ? moveName(*step.swept) + " finds no gain" : "No move gains";
        case TraceStep::Event::moves: break;
    }
    const MoveKind kind = step.moves.front().kind;
    if (step.moves.size() == 1) return kind == MoveKind::kick ? "Double-bridge kick" : moveName(kind);
    return grouped(std::ssize(step.moves)) + (step.swept ? " × " + moveName(kind) : " moves") + " at once";
}

}  // namespace

QString moveName(MoveKind kind) {
    static const std::array<QString, kMoveKinds> names{"Swap",     "2-opt",   "Or-opt 1", "Or-opt 2",
                                                       "Or-opt 3", "Or-3opt", "Kick"};
    return names[static_cast<int>(kind)];
}

StepPicture::StepPicture(const RoutingProblem& problem, const Trace& trace, int step)
    : before(trace.routeAfter(step)), name(nameOf(trace.steps[step])), change(trace.steps[step].change) {
    const Tour after = trace.routeAfter(step + 1);
    removed = edgesOnlyIn(problem, before, after);
    added = edgesOnlyIn(problem, after, before);
    const auto shown = [&problem](Cost cost) {
        return formatNumber(static_cast<double>(cost) / problem.scale());
    };
    if (change != 0) effect = (change < 0 ? "gains " : "costs ") + shown(std::abs(change));
    place = QString("Search %1  ·  iteration %2  ·  step %3 of %4  ·  cost %5")
                .arg(grouped(trace.search + 1), grouped(trace.iteration), grouped(step + 1),
                     grouped(std::ssize(trace.steps)), shown(trace.costAfter(step)));
    if (change != 0) place += " → " + shown(trace.costAfter(step + 1));
}

}  // namespace heuriscope::ui
