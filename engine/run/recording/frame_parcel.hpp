// What the window's views show of a moment, beyond its figures and its best solution.
#pragma once

#include "engine/run/snapshot.hpp"
#include "engine/support/parcel.hpp"

namespace heuriscope {

/// A population is cut to an even sample, in float.
Parcel viewsOf(const Snapshot& snapshot);

/// Checks a `best` or an `x` that came from outside, and evaluates it. Throws Damaged.
void adoptSolution(const Problem& problem, Snapshot& snapshot);

/// Throws Damaged.
void restoreViews(const Parcel& views, const Problem& problem, Snapshot& snapshot);

// The population's part of those two.
void putPortrait(const Portrait& portrait, Parcel& parcel);
Portrait portraitIn(const Parcel& parcel, const Problem& problem);

}  // namespace heuriscope
