// General variable neighbourhood search, after Rios's doctoral thesis (2016), chapter 4. Algorithms and lines
// are numbered as there.
//
//   Algorithm 8, for each of Dmax restarts      Algorithm 3, RVND(s)
//    5  s ← construction(α), α at random         3  C ← all neighbourhoods
//    6  s′ ← s;  i ← 0                           4  while C is not empty
//    8  while i < Imax                           5      N ← the first of C (VND), or any at random (RVND)
//    9      i ← i + 1                            6      apply to s the selected moves of N
//   10      s ← localSearch(s)                   8      if f(s) fell: C ← all neighbourhoods
//   11      if f(s) < f(s′): s′ ← s;  i ← 0     13      else: C ← C − {N}
//   15      s ← shake(s′)
//   17  if f(s′) < f(s*): s* ← s′
//
// f is the cost, and s* the best route of all. The shake, or kick, is a double bridge. A sweep evaluates a
// whole neighbourhood; a row is its moves that start at one position.
//
// Dmax is `restarts` and Imax is `rounds`. So that a run can pause after any sweep, the loops are driven from
// outside: each call of gvnsStep is one pass through the innermost, and a restart holds s, s′, C and i.
//
//   Algorithm 2, 3   VND, RVND            vndStep, below
//   Algorithm 4      DVND's master        DvndSearch::advance, dvnd_search.cpp
//   Algorithm 5      DVND's worker        DvndSearch::work, and Dvnd::dvndStep in dvnd.cpp
//   Algorithm 6      multi improvement    multiImprovement, routing/sweeps/multi_improvement.hpp
//   Algorithm 7      GVNS's master        VndSearch::advance, vnd_search.cpp: all restarts side by side
//   Algorithm 8      GVNS's worker        gvnsStep, below; lines 4 and 5 are constructRoutes, gvns.cpp
//
// Unlike in the thesis, all restarts run at once with VND and RVND, and one after another with DVND, whose
// neighbourhoods are not tied to GPUs. A restart descends once even if Imax is 0.
#pragma once

#include "engine/routing/moves/kick.hpp"
#include "engine/routing/sweeps/selection.hpp"

namespace heuriscope {

struct Algorithm;
Algorithm gvnsAlgorithm();

struct GvnsSettings {
    std::uint64_t seed = 0;
    bool randomOrder = true;  ///< RVND, and not VND.
    MoveSelector selector;
    int mostFailedRounds = 0;  ///< Imax.
    int shortestKick = 1;
    int longestKick = 1;
};

/// C: the neighbourhoods that may still hold an improving move.
struct NeighbourhoodList {
    NeighbourhoodSet all;  ///< Those that are switched on.
    NeighbourhoodSet exhausted{0};

    [[nodiscard]] HS_PORTABLE NeighbourhoodSet remaining() const { return all.without(exhausted); }
    [[nodiscard]] HS_PORTABLE bool isEmpty() const { return remaining().isEmpty(); }
    HS_PORTABLE void refill() { exhausted = {0}; }
    HS_PORTABLE void remove(NeighbourhoodSet swept) { exhausted = exhausted.with(swept); }

    HS_PORTABLE Neighbourhood next(bool atRandom, RandomStream& random) const {
        // A live switch may have turned off all that were left.
        const NeighbourhoodSet choices = isEmpty() ? all : remaining();
        return choices[atRandom ? random.below(choices.size()) : 0];
    }
};

/// Algorithm 3, once through the loop. Taking the first of C gives Algorithm 2.
template <class Restart>
HS_PORTABLE void vndStep(Restart& restart, const GvnsSettings& settings, RandomStream& random) {
    const Neighbourhood neighbourhood = restart.neighbourhoods.next(settings.randomOrder, random);  // 5
    const Cost before = restart.cost();
    restart.applySelectedMoves(neighbourhood);  // 6 and 7
    if (restart.cost() < before) {              // 8
        restart.neighbourhoods.refill();        // 10
    } else {
        restart.neighbourhoods.remove(settings.selector.sweptWith(neighbourhood));  // 13
    }
}

/// Algorithm 8, as far as the end of the next sweep. The restart is a PooledRestart with vndStep as its local
/// search, or a Dvnd. Its working route is s, and its kept route s′.
template <class Restart, class LocalSearchStep>
HS_PORTABLE void gvnsStep(Restart& restart, const GvnsSettings& settings, RandomStream& random,
                          LocalSearchStep localSearchStep) {
    localSearchStep();                       // 10
    if (restart.neighbourhoods.isEmpty()) {  // s is a local optimum.
        restart.neighbourhoods.refill();
        const bool improved = restart.cost() < restart.keptCost();  // 11
        restart.keepOrRevert(improved);
        restart.failedRounds = improved ? 0 : restart.failedRounds + 1;  // 9 and 13
        if (restart.failedRounds < settings.mostFailedRounds) {          // 8
            restart.shake(                                               // 15
                randomDoubleBridge(random, restart.size(), settings.shortestKick, settings.longestKick));
        } else {
            restart.end();
        }
    }
    restart.updateBest();  // 17, but after every sweep, so that a run may stop at any time.
}

}  // namespace heuriscope
