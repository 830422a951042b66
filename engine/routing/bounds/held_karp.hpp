#pragma once

#include <memory>
#include <optional>

#include "engine/problems/routing/routing_problem.hpp"
#include "engine/routing/bounds/host_threads.hpp"

namespace heuriscope {

class Ascent;

/// A length that no tour of a symmetric problem is below. It rises towards the Held-Karp bound by ever longer
/// ascents, until one gains next to nothing. All calls that do work may throw Cancelled.
class HeldKarpBound {
public:
    static bool suits(const RoutingProblem& problem) {
        return problem.objective() == Objective::tsp && problem.isSymmetric() && !problem.hasFixedEdges();
    }

    /// Finds a first bound. The device must outlive it.
    HeldKarpBound(const RoutingProblem& problem, Device& device, const HostThreads& threads);
    HeldKarpBound(const HeldKarpBound&) = delete;
    HeldKarpBound& operator=(const HeldKarpBound&) = delete;
    ~HeldKarpBound();

    /// Does a short part of the work.
    void advance();

    /// In the problem's own units, and whole where its distances are.
    [[nodiscard]] double value() const { return value_; }
    /// How many have ended. Before the first, the value may be a tenth too low.
    [[nodiscard]] int ascents() const { return ascents_; }
    [[nodiscard]] bool hasConverged() const { return !ascent_; }

private:
    void planAscent();

    std::unique_ptr<Ascent> ascent_;
    double value_ = 0;
    int ascents_ = 0;
    std::int64_t boundBefore_ = 0;
};

}  // namespace heuriscope
