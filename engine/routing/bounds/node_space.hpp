#pragma once

#include <array>
#include <bit>
#include <vector>

#include "engine/problems/routing/location.hpp"
#include "engine/problems/routing/routing_problem.hpp"
#include "engine/routing/bounds/edge.hpp"
#include "engine/routing/bounds/host_threads.hpp"

namespace heuriscope {

/// A symmetric problem's cities in the order of a k-d tree's leaves, and their distances as Lengths. A
/// matrix's are in the order of a nearest-neighbour tour, and all at one site.
class NodeSpace {
public:
    using Site = Location;
    /// A subtree, numbered as in a heap: the root is 1, and the halves of c are 2c and 2c + 1.
    using Cell = int;
    struct Box {
        Site low;
        Site high;

        [[nodiscard]] Site nearestTo(const Site& site) const {
            return {std::min(std::max(site[0], low[0]), high[0]),
                    std::min(std::max(site[1], low[1]), high[1]),
                    std::min(std::max(site[2], low[2]), high[2])};
        }
    };

    /// It disregards amendments, under which no box could bound a distance.
    NodeSpace(const RoutingProblem& problem, const HostThreads& threads);

    [[nodiscard]] const RoutingProblem& problem() const { return problem_; }
    [[nodiscard]] int size() const { return problem_.size(); }
    [[nodiscard]] const std::vector<City>& cities() const { return cities_; }
    /// Geographic cities lie on the unit sphere.
    [[nodiscard]] const Site& site(Node node) const { return sites_[node]; }

    /// The power of two that turns distances into Lengths.
    [[nodiscard]] double scale() const { return scale_; }
    [[nodiscard]] Length length(Node from, Node to) const;
    /// No node of the cell is nearer.
    [[nodiscard]] Length leastLength(Node from, Cell cell) const;

    [[nodiscard]] int cells() const { return 2 * leaves_; }
    [[nodiscard]] bool isLeaf(Cell cell) const { return cell >= leaves_; }
    /// A cell's nodes are consecutive. The last cells have none.
    [[nodiscard]] Node firstOf(Cell cell) const { return ((cell << heightOf(cell)) - leaves_) * kLeafNodes; }
    [[nodiscard]] Node endOf(Cell cell) const {
        return std::min(size(), firstOf(cell) + (kLeafNodes << heightOf(cell)));
    }
    [[nodiscard]] bool isEmpty(Cell cell) const { return firstOf(cell) >= size(); }
    [[nodiscard]] const Box& box(Cell cell) const { return boxes_[cell]; }

    /// Calls `visit(node)` for all other nodes, roughly from near to far, but for those in a cell for which
    /// `isWorthOpening(cell)` is false.
    template <class Open, class Visit>
    void searchFrom(Node from, Open isWorthOpening, Visit visit) const {
        const auto visitLeaf = [&](Cell leaf) {
            for (Node node = firstOf(leaf), end = endOf(leaf); node < end; ++node) {
                if (node != from) visit(node);
            }
        };
        const Cell home = leaves_ + from / kLeafNodes;
        visitLeaf(home);
        std::array<Cell, 32> stack;
        for (Cell searched = home; searched > 1; searched /= 2) {
            stack[0] = searched ^ 1;
            for (int waiting = 1; waiting > 0;) {
                const Cell cell = stack[--waiting];
                if (isEmpty(cell) || !isWorthOpening(cell)) continue;
                if (isLeaf(cell)) {
                    visitLeaf(cell);
                    continue;
                }
                const int axis = axes_[cell];
                const Cell nearer =
                    2 * cell + (sites_[from][axis] > boxes_[std::size_t{2} * cell].high[axis] ? 1 : 0);
                stack[waiting++] = nearer ^ 1;
                stack[waiting++] = nearer;
            }
        }
    }

private:
    static constexpr int kLeafNodes = 8;

    [[nodiscard]] int heightOf(Cell cell) const {
        return std::countl_zero(static_cast<unsigned>(cell)) -
               std::countl_zero(static_cast<unsigned>(leaves_));
    }
    void arrange(const HostThreads& threads);
    [[nodiscard]] Length lengthOf(double distance) const;

    RoutingProblem problem_;
    double scale_;
    double radius_ = 0;      ///< Of the Earth, under a geographic norm.
    double angleError_ = 0;  ///< The most by which the angle between two sites exceeds the norm's own.
    int leaves_;
    std::vector<City> cities_;
    std::vector<Site> sites_;
    std::vector<Box> boxes_;
    std::vector<std::uint8_t> axes_;  ///< Along which each cell is halved.
};

inline double squareBetween(const NodeSpace::Site& a, const NodeSpace::Site& b) {
    return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) + (a[2] - b[2]) * (a[2] - b[2]);
}

}  // namespace heuriscope
