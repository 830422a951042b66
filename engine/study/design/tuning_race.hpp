// A race after Birattari's F-Race: all candidates run on one block after another, and those that are clearly
// behind drop out. The winner then meets the defaults on seeds that the race has not seen.
#pragma once

#include "engine/study/design/trials.hpp"

namespace heuriscope {

/// The race as far as the outcomes go. Candidate 0 is the defaults.
class TuningRace {
public:
    /// Those after them are the check's.
    static constexpr int kMostBlocks = 40;

    TuningRace(const Study& study, const Outcomes& outcomes);

    static std::string keyOf(int candidate, int block);
    [[nodiscard]] const Level& candidate(int index) const { return candidates_[index]; }
    [[nodiscard]] int candidates() const { return static_cast<int>(candidates_.size()); }
    [[nodiscard]] std::vector<std::vector<double>> valuesOf(const std::vector<int>& racing, int first,
                                                            int count) const;

    std::vector<Trial> trials;
    std::vector<int> alive;
    std::vector<int> aliveAfter;  ///< How many, after each block.
    int winner = 0;
    double spent = 0;
    bool foundValue = false;
    bool raced = false;
    bool over = false;

private:
    /// Returns whether they are all done.
    bool addBlock(const std::vector<int>& racing, int block);
    void eliminate(int blocks);

    const Study& study_;
    const Outcomes& outcomes_;
    std::vector<std::string> instances_;
    std::vector<Level> candidates_;
};

}  // namespace heuriscope
