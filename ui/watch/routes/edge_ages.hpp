#pragma once

#include "engine/problems/routing/instance.hpp"
#include "engine/support/clock.hpp"

namespace heuriscope::ui {

/// Remembers when each edge of a changing tour appeared. An edge that only turned round is not new.
class EdgeAges {
public:
    static constexpr double kFlashSeconds = 0.8;

    /// The first tour has no new edges.
    void follow(const Tour& tour, Clock::time_point now);

    /// For the edge that leaves `from`: 1 when it has just appeared, fading to 0.
    [[nodiscard]] double freshness(City from, Clock::time_point now) const;
    [[nodiscard]] bool anyFresh(Clock::time_point now) const {
        return secondsBetween(newest_, now) < kFlashSeconds;
    }

private:
    struct Edge {
        City to = kDepot;
        Clock::time_point since;
    };

    std::vector<Edge> leaving_;
    Clock::time_point newest_;
};

}  // namespace heuriscope::ui
