// What the window's views show of a moment, beyond its figures and its best solution.
#pragma once

#include "engine/run/snapshot.hpp"
#include "engine/support/parcel.hpp"

namespace heuriscope {

/// A population is cut to an even sample, in float.
Parcel viewsOf(const Snapshot& snapshot);

/// Throws Damaged.
void restoreViews(const Parcel& views, const Problem& problem, Snapshot& snapshot);

}  // namespace heuriscope
