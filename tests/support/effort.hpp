// Under a sanitizer a search is about ten times slower, so the longest tests repeat less there.
#pragma once

namespace heuriscope::test {

#ifdef HEURISCOPE_SANITIZED
inline constexpr bool kSanitized = true;
#else
inline constexpr bool kSanitized = false;
#endif

}  // namespace heuriscope::test
