// Searches know only round trips. These exceptions to a DistanceRule let a round trip stand for a route with
// an end or with fixed edges; engine/routing/reformulation.hpp makes them.
#pragma once

#include "engine/core/solution.hpp"
#include "engine/support/portable.hpp"

namespace heuriscope {

/// One for each city.
struct Amendment {
    enum class Role : std::int32_t {
        city,
        link,     ///< A dummy that belongs between two cities. Any other edge to it has a penalty.
        freeEnd,  ///< A dummy at no distance from any city.
    };

    Role role = Role::city;
    City one = -1;        ///< A link's first city; for that city and for the other, the link.
    City other = -1;      ///< A link's second city.
    double length = 0;    ///< Of the way from `one` through a link to `other`.
    double toDepot = -1;  ///< Unless negative, it replaces the distance from here to city 0.

    [[nodiscard]] HS_PORTABLE bool isLink() const { return role == Role::link; }
    [[nodiscard]] HS_PORTABLE bool isDummy() const { return role != Role::city; }
    /// Whether it is a link, or belongs next to one.
    [[nodiscard]] HS_PORTABLE bool isLinked() const { return one >= 0; }
};

/// Negative where the usual distance holds.
HS_PORTABLE double amendedDistance(const Amendment* amendments, double penalty, City from, City to) {
    const Amendment& left = amendments[from];
    const Amendment& entered = amendments[to];
    if (left.isLink() && entered.one == from) return to == left.other ? left.length : 0;
    if (entered.isLink() && left.one == to) return from == entered.other ? entered.length : 0;
    const double astray =
        (left.isLink() ? left.length + penalty : 0) + (entered.isLink() ? entered.length + penalty : 0);
    if (to == kDepot && left.toDepot >= 0) return left.toDepot + astray;
    return left.isDummy() || entered.isDummy() ? astray : -1;
}

}  // namespace heuriscope
