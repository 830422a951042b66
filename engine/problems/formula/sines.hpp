#pragma once

namespace heuriscope {

/// std::sin or std::cos of each, with vector instructions. There are up to kPartialResults, and `to` may be
/// `angles`. `Real` is float or double.
template <class Real>
void sinesOf(Real* to, const Real* angles, int count);
template <class Real>
void cosinesOf(Real* to, const Real* angles, int count);

}  // namespace heuriscope
