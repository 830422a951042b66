#include "ui/plots/landscape.hpp"

#include <algorithm>

#include "engine/support/clock.hpp"
#include "ui/support/format.hpp"

namespace heuriscope::ui {
namespace {

constexpr double kMostSeconds = 0.05;

int affordableSide(const FunctionProblem& function, const LandscapeCut& cut, int wanted) {
    constexpr int kMostTrials = 50;
    const auto began = Clock::now();
    int trials = 0;
    for (; trials < kMostTrials && secondsSince(began) < kMostSeconds / kMostTrials; ++trials)
        static_cast<void>(function.score(cut.through));
    const double points = kMostSeconds * trials / std::max(secondsSince(began), 1e-9);
    return static_cast<int>(std::clamp<double>(cut.isCurve() ? points : std::sqrt(points), 2, wanted));
}

std::vector<double> rankedSample(const std::vector<double>& scores) {
    constexpr std::size_t kMostSamples = 2000;
    std::vector<double> sample;
    // A step that no side of the grid is likely to be a multiple of.
    for (std::size_t at = 0; at<scores.size(); at += scores.size()> 2 * kMostSamples ? 37 : 1) {
        if (std::isfinite(scores[at])) sample.push_back(scores[at]);
    }
    std::ranges::sort(sample);
    return sample;
}

std::vector<double> contourLevels(const std::vector<double>& ranked) {
    constexpr int kBands = 8;
    std::vector<double> levels;
    if (ranked.empty()) return levels;
    const auto scoreAt = [&ranked](int band) {
        return ranked[(ranked.size() - 1) * band * band / kBands / kBands];
    };
    for (int band = 1; band < kBands; ++band) {
        const double step = std::pow(10, std::floor(std::log10(scoreAt(band) - scoreAt(band - 1))));
        const double level = std::round(scoreAt(band) / step) * step;
        if (level > (levels.empty() ? ranked.front() : levels.back()) && level < ranked.back())
            levels.push_back(level + 0.0);  // Not -0.
    }
    return levels;
}

}  // namespace

float Landscape::heightOf(double score) const {
    return static_cast<float>(std::ranges::lower_bound(ranked, score) - ranked.begin()) /
           static_cast<float>(ranked.size() + 1);
}

int Landscape::cellAt(double x, double y) const {
    const auto cellOf = [](double share, int cells) {
        return share > 0 ? static_cast<int>(std::min(share * cells, cells - 1.0)) : 0;
    };
    return cellOf(1 - cut.y.shareOf(y), rows) * columns + cellOf(cut.x.shareOf(x), columns);
}

Range rangeOf(const FunctionProblem& function, int variable) {
    const auto [lower, upper] = function.bounds()[variable];
    const double margin = lower == upper ? std::max(std::abs(lower), 1.0) / 10 : 0;
    return {lower - margin, upper + margin};
}

double signOfScores(const FunctionProblem& function) {
    return function.maximises() ? -1 : 1;
}

double scoreOfBest(const Snapshot& run) {
    if (!run.bestCost.isFeasible()) return NAN;
    return run.bestCost.error.value_or(run.spec.maximises() ? -run.bestCost.real : run.bestCost.real);
}

QString describeScore(const FunctionProblem& function, double score) {
    const double value = function.valueOfScore(score);
    if (std::isnan(value) && function.hasConstraints()) return "Infeasible";
    return (function.maximises() ? "Value " : "Cost ") + formatNumber(value);
}

Landscape surveyLandscape(const FunctionProblem& function, const LandscapeCut& cut, int side) {
    side = affordableSide(function, cut, cut.isCurve() ? 3 * side : side);
    Landscape landscape{cut, side, cut.isCurve() ? 1 : side, {}, {}, false, {}, {}};
    std::vector<double> point = cut.through;
    for (int row = 0; row < landscape.rows; ++row) {
        point[cut.up] = cut.y.at(1 - (row + 0.5) / side);
        for (int column = 0; column < side; ++column) {
            point[cut.across] = cut.x.at((column + 0.5) / side);
            const double score = function.score(point);
            landscape.scores.push_back(
                std::isnan(function.valueOfScore(score)) ? NAN : signOfScores(function) * score);
        }
    }
    landscape.ranked = rankedSample(landscape.scores);
    landscape.levels = contourLevels(landscape.ranked);
    for (const double score : landscape.scores) {
        landscape.heights.push_back(std::isfinite(score) ? landscape.heightOf(score) : -1);
        if (!std::isfinite(score)) landscape.hasGaps = true;
    }
    return landscape;
}

}  // namespace heuriscope::ui
