#include "ui/watch/moves/gain_map.hpp"

#include "engine/routing/moves/host_route.hpp"
#include "engine/routing/reformulation.hpp"

namespace heuriscope::ui {
namespace {

constexpr int kMostCells = 160;
constexpr int kMostPricedEachWay = 2'000;

/// A team's member whose share is every so many.
struct EveryNth {
    int stride = 1;

    template <class Body>
    void forEach(int first, int end, Body body) const {
        for (int index = first; index < end; index += stride) body(index);
    }
};

int secondOf(Move move, int first) {
    const Segment span = move.splice().span();
    return span.first < first ? span.first - 1 : span.last;
}

}  // namespace

GainMap mapGains(const RoutingProblem& problem, const Tour& route, Neighbourhood neighbourhood) {
    if (!problem.isPlain()) {
        const Reformulation closed(problem, Reformulation::Form::directed);
        return mapGains(closed.problem(), closed.contract(route), neighbourhood);
    }
    const int size = problem.size();
    const EveryNth some{1 + (size - 1) / kMostPricedEachWay};
    GainMap map{neighbourhood, size, std::min(size, kMostCells), some.stride > 1};
    map.cells.resize(static_cast<std::size_t>(map.side) * map.side);
    HostRoute(problem, route).visit([&](const auto& evaluator) {
        some.forEach(1, size, [&](int i) {
            forEachInRow(some, evaluator, neighbourhood, i, [&](const Candidate& candidate) {
                const int j = secondOf(candidate.move, i);
                GainMap::Cell& cell = map.cells[i * map.side / size * map.side + j * map.side / size];
                if (candidate.change < cell.change) cell = {candidate.change, i, j};
                map.gains += candidate.improves() ? 1 : 0;
            });
        });
    });
    return map;
}

}  // namespace heuriscope::ui
