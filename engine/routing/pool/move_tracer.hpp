#pragma once

#include "engine/routing/moves/cost_model.hpp"
#include "engine/routing/probes/move_report.hpp"

namespace heuriscope {

/// Records what a search does in one iteration, as steps and tallies.
class MoveTracer {
public:
    explicit MoveTracer(MoveTallies& tallies) : tallies_(tallies) { ++tallies_.iterations; }

    /// A whole neighbourhood, or without one all five. What is applied next is applied together.
    void swept(std::optional<MoveKind> neighbourhood);
    void evaluated(Move move) { ++tallies_[kindOf(move.splice())].tries; }
    /// The next splice is a kick.
    void kicking() { kicking_ = true; }
    void applied(const Splice& splice, Cost change);
    /// The working route, which costs `excess` more than the kept one, replaces it or is dropped.
    void keptOrReverted(bool accepted, Cost excess);

    /// Never empty.
    [[nodiscard]] std::vector<TraceStep> steps() const;

private:
    MoveTallies& tallies_;
    std::vector<TraceStep> steps_;
    bool sweeping_ = false;
    bool kicking_ = false;
};

/// Costs with which a Route reports to a tracer. Kernels never have one. The model's shape must be
/// `directed`, which suits every problem, so that a search's traced code is compiled once.
struct TracedCosts : Costs<CostModel, Shape::directed> {
    TracedCosts(const CostModel& model, MoveTracer& to)
        : Costs{model, model.weights, model.size}, tracer(&to) {}

    MoveTracer* tracer;
};

}  // namespace heuriscope
