#include "engine/routing/probes/move_report.hpp"

#include <algorithm>

namespace heuriscope {

MoveKind kindOf(const Splice& splice) {
    if (splice.front.size() == 0) return MoveKind::twoOpt;
    if (splice.front.last + 1 < splice.back.first) return MoveKind::swap;
    int moved = std::min(splice.front.size(), splice.back.size());
    if (splice.reverseFront || splice.reverseBack)
        moved = (splice.reverseFront ? splice.front : splice.back).size();
    return moved > 3 ? MoveKind::longOrOpt
                     : static_cast<MoveKind>(static_cast<int>(MoveKind::twoOpt) + moved);
}

Tour Trace::routeAfter(int count) const {
    Tour route = start;
    for (int index = 0; index < count; ++index) {
        if (steps[index].event == TraceStep::Event::revert) route = kept;
        for (const TracedMove& move : steps[index].moves) {
            const Segment span = move.splice.span();
            const Tour before(route.begin() + span.first, route.begin() + span.last + 1);
            for (int at = span.first; at <= span.last; ++at)
                route[at] = before[move.splice.source(at) - span.first];
        }
    }
    return route;
}

Cost Trace::costAfter(int count) const {
    Cost total = cost;
    for (int index = 0; index < count; ++index) total += steps[index].change;
    return total;
}

}  // namespace heuriscope
