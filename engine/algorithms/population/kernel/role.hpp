#pragma once

namespace heuriscope {

/// How an individual came to be in its generation.
enum class Role {
    mutant,     ///< Drawn at random, or changed by mutation alone.
    elite,      ///< Copied for being among the best.
    offspring,  ///< Made from others.
    survivor,   ///< Unchanged, but not as one of the elite.
};

}  // namespace heuriscope
