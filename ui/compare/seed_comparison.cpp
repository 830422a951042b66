#include "ui/compare/seed_comparison.hpp"

#include <algorithm>

#include "engine/study/report/equal_work.hpp"
#include "engine/study/report/summaries.hpp"
#include "engine/study/statistics/ranking.hpp"
#include "ui/support/format.hpp"

namespace heuriscope::ui {
namespace {

struct CommonWork {
    explicit CommonWork(const std::vector<const ListedRun*>& runs) {
        for (const ListedRun* run : runs)
            isTime = isTime || evaluationUnit(run->frame.snapshot->spec) !=
                                   evaluationUnit(runs.front()->frame.snapshot->spec);
        for (const ListedRun* run : runs) {
            // More work would have changed nothing.
            if (run->frame.snapshot->stopReason == StopReason::finished) continue;
            std::vector<double> ends;
            for (const Repeat& seed : run->repeats) {
                if (!seed.curve.empty()) ends.push_back(doneAt(seed.curve.back()));
            }
            if (!ends.empty()) amount = std::min(amount, std::ranges::max(ends));
        }
    }

    [[nodiscard]] double doneAt(const CurvePoint& point) const {
        return isTime ? point.seconds : static_cast<double>(point.evaluations);
    }

    /// Lower is better, and +∞ if it had none by then.
    [[nodiscard]] double costOf(const Repeat& seed, const RunSpec& spec) const {
        const auto after = std::ranges::upper_bound(
            seed.curve, amount, {}, [this](const CurvePoint& point) { return doneAt(point); });
        return after == seed.curve.begin() ? HUGE_VAL
                                           : signedAsIn(spec, Measure::cost, std::prev(after)->best);
    }

    [[nodiscard]] std::string text() const {
        if (std::isinf(amount)) return "at the end";
        return "after " + (isTime ? formatSeconds(amount) : compact(amount) + " evaluations").toStdString();
    }

    bool isTime = false;
    double amount = HUGE_VAL;
};

}  // namespace

std::optional<SeedComparison> compareSeeds(const std::vector<ListedRun>& runs) {
    std::vector<const ListedRun*> repeated;
    std::size_t seeds = SIZE_MAX;
    for (const ListedRun& run : runs) {
        if (run.repeats.size() < 2) continue;
        repeated.push_back(&run);
        seeds = std::min(seeds, run.repeats.size());
    }
    if (repeated.empty()) return std::nullopt;
    const CommonWork work(repeated);
    const RunSpec& spec = repeated.front()->frame.snapshot->spec;
    const std::string measure = titleOf(Measure::cost, spec) + " " + work.text();
    SeedComparison result{{"seeds", "Over the seeds", "", Chart::Kind::boxes, {""}, {measure}, {{"Seeds"}}},
                          "Medians"};
    std::vector<std::string>& names = result.boxes.x.categories;
    std::vector<std::vector<double>> blocks(seeds);
    for (const ListedRun* run : repeated) {
        std::vector<double> costs;
        costs.reserve(run->repeats.size());
        for (const Repeat& seed : run->repeats) costs.push_back(work.costOf(seed, spec));
        for (std::size_t at = 0; at < seeds; ++at)
            blocks[at].push_back(std::isinf(costs[at]) ? NAN : costs[at]);
        const Chart::Point box = boxOf(static_cast<double>(names.size()), costs);
        if (!std::isnan(box.y)) result.boxes.series.front().points.push_back(box);
        result.conclusion += names.empty() ? " " + work.text() + ": " : "; ";
        result.conclusion +=
            (std::isnan(box.y) ? "no value"
                               : formatNumber(signedAsIn(spec, Measure::cost, box.y)).toStdString()) +
            " for " + setApart(names.emplace_back(run->title.toStdString()));
    }
    suitScale(result.boxes, Measure::cost, spec);
    result.conclusion +=
        ". " + (repeated.size() > 1 ? BlockRanking(std::move(blocks)).conclusion(names, "cost")
                                    : "Repeat another run to test the difference.");
    return result;
}

}  // namespace heuriscope::ui
