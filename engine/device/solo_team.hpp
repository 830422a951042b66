// Search code is written once, for a team of threads that share one route. On the GPU the team is a
// thread block (block_team.cuh); on the CPU it is this team of one, which also documents the contract.
//
// Every member runs the same control flow and holds the same scalars. Members see each other's writes
// only after sync(). Results never depend on the team's size.
#pragma once

#include "engine/support/portable.hpp"

namespace heuriscope {

template <class T>
struct ScanResult {
    T before;  ///< The sum over members of lower rank.
    T total;
};

/// The most items that one call of compact() takes: a GPU's warp.
inline constexpr int kMostCompacted = 32;

struct SoloTeam {
    static constexpr bool kSolo = true;

    static int rank() { return 0; }
    static int size() { return 1; }
    static bool isLeader() { return true; }
    static void sync() {}

    /// Shares out `body(first)` to `body(end - 1)`. Does not sync.
    template <class Body>
    HS_PORTABLE static void forEach(int first, int end, Body body) {
        for (int index = first; index < end; ++index) body(index);
    }

    /// Shares out `body(index, group)` among groups of `kWidth` members. Does not sync.
    /// A group has isLeader(), forEach(), reduce() and min().
    template <int kWidth, class Body>
    HS_PORTABLE static void forEachInGroups(int count, Body body) {
        for (int index = 0; index < count; ++index) body(index, SoloTeam{});
    }

    // Every member gets the result of these four. They sync.
    template <class T, class Combine>
    static T reduce(T value, Combine /*commutative*/) {
        return value;
    }
    template <class T>
    static T sum(T value) {
        return value;
    }
    template <class T>
    static T min(T value) {
        return value;
    }
    template <class T>
    static ScanResult<T> scan(T value) {
        return {T{}, value};
    }

    /// Takes `pick(0)` to `pick(count - 1)`, then calls `store(place, value)` for those that are not
    /// negative, in order, and returns how many. Syncs between the picking and the storing.
    template <class Pick, class Store>
    static int compact(int count, Pick pick, Store store) {
        int picked[kMostCompacted] = {};
        int kept = 0;
        for (int index = 0; index < count; ++index) {
            const int value = pick(index);
            if (value >= 0) picked[kept++] = value;
        }
        for (int place = 0; place < kept; ++place) store(place, picked[place]);
        return kept;
    }
};

}  // namespace heuriscope
