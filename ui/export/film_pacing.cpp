#include "ui/export/film_pacing.hpp"

#include <algorithm>
#include <cmath>

#include "ui/export/movie_writer.hpp"

namespace heuriscope::ui {
namespace {

/// From 0 to 1. The fall in cost favours the first descent, and the fall in the logarithm of what is left to
/// gain favours the last improvements. A construction's cost says nothing until its end, so its steps count.
std::vector<double> progressOf(std::span<const double> costs) {
    constexpr double kStepsShare = 0.12;
    constexpr double kLeastGap = 1e-4;
    const double last = costs.back();
    double fall = 0;
    int improvements = 0;
    for (std::size_t at = 0; at + 1 < costs.size(); ++at) {
        if (std::isfinite(costs[at] - last)) fall = std::max(fall, costs[at] - last);
        if (costs[at + 1] < costs[at]) ++improvements;
    }
    const bool byCost = improvements > 1 && fall > 0;
    std::vector<double> progress;
    double gap = 1;
    for (const double cost : costs) {
        if (byCost && std::isfinite(cost)) gap = std::clamp((cost - last) / fall, 0.0, gap);
        const double byFall = (1 - gap + std::log(std::max(gap, kLeastGap)) / std::log(kLeastGap)) / 2;
        const double bySteps = static_cast<double>(progress.size()) / static_cast<double>(costs.size() - 1);
        progress.push_back(std::lerp(byFall, bySteps, byCost ? kStepsShare : 1.0));
    }
    return progress;
}

}  // namespace

std::vector<Shot> paceByProgress(std::span<const double> costs) {
    constexpr int kSecond = MovieWriter::kFramesPerSecond;
    constexpr int kAllFrames = 10 * kSecond;
    std::vector<Shot> shots;
    if (costs.empty()) return shots;
    const std::vector<double> progress = costs.size() > 1 ? progressOf(costs) : std::vector<double>();
    for (std::size_t at = 0; at + 1 < costs.size(); ++at) {
        const auto frames =
            static_cast<int>(std::ceil(kAllFrames * progress[at + 1]) - std::ceil(kAllFrames * progress[at]));
        if (frames > 0) shots.push_back({at, std::min(frames, 3 * kSecond / 2)});
    }
    shots.push_back({costs.size() - 1, 2 * kSecond});
    return shots;
}

}  // namespace heuriscope::ui
