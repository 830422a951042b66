#pragma once

#include "engine/study/statistics/statistics.hpp"
#include "engine/study/statistics/table.hpp"

namespace heuriscope {

inline constexpr double kSignificance = 0.05;

/// Set-ups that were each run on the same blocks, an instance and a seed, set against the best of them.
struct BlockRanking {
    /// Each block has a value for every set-up; lower is better, and NaN is worst. There must be a block.
    explicit BlockRanking(std::vector<std::vector<double>> blocks);

    std::size_t blockCount = 0;
    std::vector<double> meanRanks;
    std::size_t best = 0;
    TestResult overall;               ///< Friedman's.
    std::vector<TestResult> against;  ///< Wilcoxon's, of each less the best.
    /// By Holm, for the family of all pairs, since the data chose the best.
    std::vector<double> corrected;

    [[nodiscard]] Table table(const std::vector<std::string>& names) const;
    /// What may be concluded, and no more.
    [[nodiscard]] std::string conclusion(const std::vector<std::string>& names,
                                         const std::string& measure) const;
};

}  // namespace heuriscope
