#include "engine/routing/pool/move_tracer.hpp"

#include <utility>

namespace heuriscope {

using Event = TraceStep::Event;

void MoveTracer::swept(std::optional<MoveKind> neighbourhood) {
    tallies_.triesAreSweeps = true;
    for (int kind = 0; kind <= static_cast<int>(MoveKind::orOpt3); ++kind) {
        if (!neighbourhood || static_cast<int>(*neighbourhood) == kind) ++tallies_.kinds[kind].tries;
    }
    steps_.push_back({Event::noGain, {}, neighbourhood});
    sweeping_ = true;
}

void MoveTracer::applied(const Splice& splice, Cost change) {
    const bool kick = std::exchange(kicking_, false);
    if (kick || !sweeping_) steps_.emplace_back();
    TraceStep& step = steps_.back();
    const MoveKind kind = kick ? MoveKind::kick : step.swept.value_or(kindOf(splice));
    step.event = Event::moves;
    step.moves.push_back({kind, splice, change});
    step.change += change;
    MoveTally& tally = tallies_[kind];
    ++(kick ? tally.tries : tally.successes);
    if (!kick) tally.gain -= change;
}

void MoveTracer::keptOrReverted(bool accepted, Cost excess) {
    steps_.push_back({accepted ? Event::keep : Event::revert, {}, {}, accepted ? 0 : -excess});
    sweeping_ = false;
    // The first descent follows no kick.
    if (MoveTally& kicks = tallies_[MoveKind::kick]; excess < 0 && kicks.successes < kicks.tries) {
        ++kicks.successes;
        kicks.gain -= excess;
    }
}

std::vector<TraceStep> MoveTracer::steps() const {
    return steps_.empty() ? std::vector{TraceStep{Event::noGain}} : steps_;
}

}  // namespace heuriscope
