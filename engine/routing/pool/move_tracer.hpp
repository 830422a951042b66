#pragma once

#include "engine/routing/probes/move_report.hpp"

namespace heuriscope {

/// Hears what a search does in one iteration, and makes steps and tallies of it.
class MoveTracer {
public:
    explicit MoveTracer(MoveTallies& tallies) : tallies_(tallies) { ++tallies_.iterations; }

    /// A whole neighbourhood, or without one all five. What is applied next is applied together.
    void swept(std::optional<MoveKind> neighbourhood);
    void priced(Move move) { ++tallies_[kindOf(move.splice())].tries; }
    /// The next splice is a kick.
    void kicking() { kicking_ = true; }
    void applied(const Splice& splice, Cost change);
    /// The working route, which costs `excess` more than the kept one, replaces it or is dropped.
    void settled(bool accepted, Cost excess);

    /// Never empty.
    [[nodiscard]] std::vector<TraceStep> steps() const;

private:
    MoveTallies& tallies_;
    std::vector<TraceStep> steps_;
    bool sweeping_ = false;
    bool kicking_ = false;
};

/// Costs with which a Route tells a tracer what happens to it. Kernels never have one.
template <class Costs>
struct Traced : Costs {
    Traced(const Costs& costs, MoveTracer& listener) : Costs(costs), tracer(&listener) {}

    MoveTracer* tracer;
};

}  // namespace heuriscope
