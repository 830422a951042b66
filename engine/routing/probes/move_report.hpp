// What a viewer can ask a route search to show of its work, beyond its curve and its best route.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "engine/core/probe.hpp"
#include "engine/routing/moves/move.hpp"

namespace heuriscope {

/// The first five are the thesis's neighbourhoods, in the order of Neighbourhood.
enum class MoveKind { swap, twoOpt, orOpt1, orOpt2, orOpt3, longOrOpt, kick };
inline constexpr int kMoveKinds = 7;

/// Never `kick`, which only the search can tell from a move.
MoveKind kindOf(const Splice& splice);

struct TracedMove {
    MoveKind kind = MoveKind::swap;
    Splice splice;
    Cost change = 0;
};

struct TraceStep {
    enum class Event {
        moves,   ///< One move, a kick, or all that one sweep applies together.
        noGain,  ///< A sweep or a descent found no improving move.
        keep,
        revert,
    };

    Event event = Event::moves;
    std::vector<TracedMove> moves = {};
    std::optional<MoveKind> swept = {};  ///< The one neighbourhood that was swept, if it was one.
    Cost change = 0;
};

/// One iteration of one search, step by step.
struct Trace {
    int search = 0;
    std::int64_t iteration = 0;  ///< Counted from 1.
    Tour start;
    Tour kept;  ///< What a `revert` goes back to.
    Cost cost = 0;
    std::vector<TraceStep> steps = {};

    /// After the first `count` steps.
    [[nodiscard]] Tour routeAfter(int count) const;
    [[nodiscard]] Cost costAfter(int count) const;
};

struct MoveTally {
    std::int64_t tries = 0;
    std::int64_t successes = 0;  ///< Moves applied; for kicks, those that led to a gain.
    Cost gain = 0;
};

struct MoveTallies {
    std::array<MoveTally, kMoveKinds> kinds{};
    std::int64_t iterations = 0;  ///< How many were counted, which at speed is a sample.
    bool triesAreSweeps = false;  ///< Otherwise they are single moves that were evaluated.

    MoveTally& operator[](MoveKind kind) { return kinds[static_cast<int>(kind)]; }
    const MoveTally& operator[](MoveKind kind) const { return kinds[static_cast<int>(kind)]; }
};

/// The probe of what one search does next, and of what its moves have come to.
struct MoveReport {
    static constexpr const char* kName = "moves";

    Trace trace;
    MoveTallies tallies;

    void save(ProbeRecord& record) const;
    static std::optional<MoveReport> load(const ProbeRecord& record, const Problem& problem);
};

}  // namespace heuriscope
