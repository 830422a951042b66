#include "ui/plots/landscape.hpp"

#include <algorithm>

#include "ui/theme/theme.hpp"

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

std::vector<float> heightsOf(const std::vector<double>& scores) {
    constexpr std::size_t kMostSamples = 2000;
    std::vector<double> sample;
    // A step that no side of the grid is likely to be a multiple of.
    for (std::size_t at = 0; at<scores.size(); at += scores.size()> 2 * kMostSamples ? 37 : 1) {
        if (std::isfinite(scores[at])) sample.push_back(scores[at]);
    }
    std::ranges::sort(sample);
    std::vector<float> heights;
    heights.reserve(scores.size());
    for (const double score : scores) {
        const auto lower = std::ranges::lower_bound(sample, score) - sample.begin();
        heights.push_back(
            std::isfinite(score) ? static_cast<float>(lower) / static_cast<float>(sample.size() + 1) : -1);
    }
    return heights;
}

}  // namespace

Range rangeOf(const FunctionProblem& function, int variable) {
    const auto [lower, upper] = function.bounds()[variable];
    const double margin = lower == upper ? std::max(std::abs(lower), 1.0) / 10 : 0;
    return {lower - margin, upper + margin};
}

Landscape surveyLandscape(const FunctionProblem& function, const LandscapeCut& cut, int side) {
    side = affordableSide(function, cut, side);
    Landscape landscape{cut, side, cut.isCurve() ? 1 : side, {}, {}};
    std::vector<double> point = cut.through;
    for (int row = 0; row < landscape.rows; ++row) {
        point[cut.up] = cut.y.at(1 - (row + 0.5) / side);
        for (int column = 0; column < side; ++column) {
            point[cut.across] = cut.x.at((column + 0.5) / side);
            landscape.scores.push_back(function.score(point));
        }
    }
    landscape.heights = heightsOf(landscape.scores);
    return landscape;
}

QColor landscapeColour(double height) {
    // One hue, so that the marks on it keep their own; steep at first, so that the deepest valleys stand out.
    return theme().faded(theme().accent, 0.03 + 0.72 * std::pow(1 - std::sqrt(height), 1.3));
}

QImage paintLandscape(const Landscape& landscape) {
    constexpr int kShades = 1024;
    std::vector<QRgb> shades(kShades);
    for (int shade = 0; shade < kShades; ++shade)
        shades[shade] = landscapeColour(1.0 * shade / kShades).rgb();
    QImage image(landscape.columns, landscape.rows, QImage::Format_RGB32);
    std::ranges::transform(landscape.heights, reinterpret_cast<QRgb*>(image.bits()), [&](float height) {
        return height < 0 ? theme().faint.rgb() : shades[static_cast<int>(height * kShades)];
    });
    return image;
}

}  // namespace heuriscope::ui
