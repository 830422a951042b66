#pragma once

#include "engine/routing/moves/route.hpp"

namespace heuriscope {

/// A route with its sums that the host owns. Its bytes can be copied to a device as they are.
class HostRoute {
public:
    /// The problem must outlive the route. Its bytes are laid out for `shape`, or else for the problem's own.
    HostRoute(const RoutingProblem& problem, const Tour& tour, std::optional<Shape> shape = {});

    [[nodiscard]] Cost cost() const { return cost_; }
    [[nodiscard]] Tour tour() const;
    [[nodiscard]] const std::vector<std::byte>& bytes() const { return memory_; }

    /// Returns the change in cost.
    Cost apply(const Splice& splice);

    /// Calls `visitor` with a Route on which to evaluate moves.
    template <class Visitor>
    void visit(Visitor visitor) const {
        model_.visitByShape([&](const auto& costs) {
            const Route route(costs, const_cast<std::byte*>(memory_.data()));
            visitor(route);
        });
    }

private:
    CostModel model_;
    std::vector<std::byte> memory_;
    Cost cost_ = 0;
};

}  // namespace heuriscope
