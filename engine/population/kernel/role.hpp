#pragma once

namespace heuriscope {

/// How an individual came to be in its generation. Run files hold these as numbers, so a new one goes last.
enum class Role {
    mutant,     ///< Drawn at random, or changed by mutation alone.
    elite,      ///< Copied for being among the best.
    offspring,  ///< Made from others.
    survivor,   ///< Unchanged, but not as one of the elite.
};
inline constexpr int kRoles = 4;

}  // namespace heuriscope
