#include "engine/study/report/comparison_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "engine/study/report/equal_work.hpp"
#include "engine/study/report/summaries.hpp"
#include "engine/study/statistics/ranking.hpp"

namespace heuriscope {
namespace {

/// One way to write all the numbers of a column.
struct Digits {
    int decimals = 0;
    bool scientific = false;

    [[nodiscard]] Table::Cell operator()(double number) const {
        Table::Cell cell(NAN);
        if (!std::isfinite(number)) return cell;
        cell.text =
            scientific ? fmt::format("{:.{}e}", number, decimals) : fmt::format("{:.{}f}", number, decimals);
        return cell;
    }
};

/// Of a contender on an instance. NaN where there is none.
struct Figures {
    double best = NAN;
    double mean = NAN;
    double gap = NAN;
    double deviation = NAN;
    double hits = NAN;
    double seconds = NAN;
};

Figures figuresOf(const std::vector<const Outcome*>& runs, const ComparedInstance& instance) {
    if (runs.empty()) return {};
    const std::vector<double> costs = valuesOfRuns(runs, Measure::cost);
    const double mean = meanValue(costs);
    return {
        std::ranges::min(costs),
        mean,
        instance.gapOf(mean),
        standardDeviation(costs),
        static_cast<double>(std::ranges::count_if(costs, [&](double cost) { return instance.isHit(cost); })),
        meanValue(valuesOfRuns(runs, Measure::seconds))};
}

/// " (a; b)", or nothing if there are none, or too many for a caption.
std::string inBrackets(const std::set<std::string>& items) {
    constexpr std::size_t kMost = 3;
    return items.empty() || items.size() > kMost ? "" : fmt::format(" ({})", fmt::join(items, "; "));
}

class ComparisonTable {
public:
    explicit ComparisonTable(const Comparison& comparison)
        : comparison_(comparison), work_(comparison, Measure::cost) {
        for (int instance = 0; instance < comparison.instanceCount(); ++instance) {
            auto& row = figures_.emplace_back();
            for (const Contender& contender : comparison.contenders)
                row.push_back(figuresOf(contender.ranOn(instance), comparison.instances[instance]));
        }
        // Runs that stop at a target differ in their times, not in their costs.
        if (work_.setUpsAreEqual && work_.groups.front().members.size() > 1 &&
            !comparison.plan.study.spec.stop.target)
            rivals_ = work_.groups.front().members;
        chooseColumns();
    }

    [[nodiscard]] Table make() const {
        Table table{.id = "comparison",
                    .title = "Comparison",
                    .columns = {"instance", "best known"},
                    .groups = {"", ""},
                    .caption = caption()};
        for (const Contender& contender : comparison_.contenders) {
            for (const Column& column : columns_) {
                table.columns.emplace_back(column.heading);
                table.groups.push_back(contender.name);
            }
        }
        for (int instance = 0; instance < comparison_.instanceCount(); ++instance) {
            const ComparedInstance& compared = comparison_.instances[instance];
            std::vector<Table::Cell> row{
                compared.name,
                (isTestFunction(compared) ? Digits{} : columns_.front().digits)(shown(compared.bestKnown))};
            if (compared.source != Source::published && !isTestFunction(compared))
                row.back().mark = compared.source == Source::optimal ? "*" : "†";
            append(row, figures_[instance], &Figures::mean, false);
            table.rows.push_back(std::move(row));
        }
        table.endsWithAverages = table.rows.size() > 1;
        if (table.endsWithAverages)
            append(table.rows.emplace_back(std::vector<Table::Cell>{"average", NAN}), averages(),
                   &Figures::gap, true);
        return table;
    }

private:
    using Source = ComparedInstance::Source;

    struct Column {
        const char* heading;
        double Figures::*figure;
        Digits digits;
    };

    static bool isTestFunction(const ComparedInstance& instance) {
        return instance.variables > 0 && instance.source == Source::optimal;
    }

    [[nodiscard]] double shown(double cost) const {
        return signedAsIn(comparison_.plan.study.spec, Measure::cost, cost);
    }

    [[nodiscard]] bool hasGaps() const {
        return std::ranges::count(comparison_.instances, 0, &ComparedInstance::variables) > 0;
    }

    [[nodiscard]] std::vector<double> allOf(double Figures::*figure) const {
        std::vector<double> values{0};
        for (const auto& row : figures_) {
            for (const Figures& figures : row) {
                if (std::isfinite(figures.*figure)) values.push_back(std::abs(figures.*figure));
            }
        }
        return values;
    }

    /// Enough to give the largest that many significant digits, and at least `least`.
    [[nodiscard]] Digits decimalsFor(double Figures::*figure, int digits, int least) const {
        constexpr int kMost = 6;
        const double largest = std::ranges::max(allOf(figure));
        return {largest > 0
                    ? std::clamp(digits - 1 - static_cast<int>(std::floor(std::log10(largest))), least, kMost)
                    : least};
    }

    void chooseColumns() {
        const bool whole =
            std::ranges::all_of(allOf(&Figures::best), [](double cost) { return cost == std::floor(cost); });
        Digits best = whole ? Digits{0} : decimalsFor(&Figures::best, 6, 1);
        Digits mean = whole ? Digits{1} : best;
        if (std::ranges::any_of(comparison_.instances, [](const auto& one) { return one.variables > 0; }))
            best = mean = {std::ranges::all_of(comparison_.instances, isTestFunction) ? 2 : 5, true};
        columns_ = {{"best", &Figures::best, best},
                    {"mean", &Figures::mean, mean},
                    {"gap %", &Figures::gap, decimalsFor(&Figures::gap, 2, 2)},
                    {"sd", &Figures::deviation, mean.scientific ? Digits{2, true} : mean},
                    {"hits", &Figures::hits, {}},
                    {"time", &Figures::seconds, decimalsFor(&Figures::seconds, 3, 1)}};
        if (!hasGaps()) columns_.erase(columns_.begin() + 2);
    }

    /// Only of figures that mean the same on every instance, and that every instance has.
    [[nodiscard]] std::vector<Figures> averages() const {
        std::vector<Figures> row(comparison_.contenders.size());
        for (std::size_t contender = 0; contender < row.size(); ++contender) {
            for (const auto figure : {&Figures::gap, &Figures::hits, &Figures::seconds}) {
                double sum = 0;
                for (const auto& instance : figures_) sum += instance[contender].*figure;
                row[contender].*figure = sum / static_cast<double>(figures_.size());
            }
        }
        return row;
    }

    void append(std::vector<Table::Cell>& row, const std::vector<Figures>& all, double Figures::*decisive,
                bool isAverage) const {
        const Digits digits = columns_[decisive == &Figures::mean ? 1 : 2].digits;
        double least = NAN;
        for (const int rival : rivals_) least = std::fmin(least, all[rival].*decisive);
        for (int contender = 0; contender < std::ssize(all); ++contender) {
            // Numbers that are printed alike are set alike.
            const bool wins = std::isfinite(least) && std::ranges::binary_search(rivals_, contender) &&
                              digits(all[contender].*decisive).text == digits(least).text;
            for (const Column& column : columns_) {
                const Digits own = isAverage && column.figure == &Figures::hits ? Digits{1} : column.digits;
                const double figure = all[contender].*column.figure;
                const bool isCost = column.figure == &Figures::best || column.figure == &Figures::mean;
                row.push_back(own(isCost ? shown(figure) : figure));
                row.back().isBold = wins &&
                                    (column.figure == &Figures::mean || column.figure == &Figures::gap) &&
                                    !row.back().text.empty();
            }
        }
    }

    [[nodiscard]] std::string runsText(bool imported) const {
        std::size_t fewest = SIZE_MAX;
        std::size_t most = 0;
        for (const Contender& contender : comparison_.contenders) {
            for (int instance = 0; instance < comparison_.instanceCount() && contender.isImported == imported;
                 ++instance) {
                const std::size_t count = contender.ranOn(instance).size();
                fewest = std::min(fewest, count > 0 ? count : SIZE_MAX);
                most = std::max(most, count);
            }
        }
        return most == 0 ? "" : (fewest < most ? std::to_string(fewest) + " to " : "") + std::to_string(most);
    }

    [[nodiscard]] std::string caption() const {
        const auto& instances = comparison_.instances;
        const auto has = [&](Source source) {
            return std::ranges::any_of(instances, [source](const auto& one) {
                return one.source == source && !isTestFunction(one);
            });
        };
        const std::string ours = runsText(false);
        const std::string theirs = runsText(true);
        std::set<std::string> objectives;
        std::set<std::string> sources;
        for (const auto& [key, run] : comparison_.outcomes) {
            if (run.spec.objective) objectives.emplace(nameIn(kObjectiveNames, *run.spec.objective));
            if (!run.bestKnownSource.empty()) sources.insert(run.bestKnownSource);
        }
        std::string text = fmt::format("{}{} of {} run{} on each instance{}. ",
                                       std::ranges::all_of(instances, isTestFunction) ? "Errors" : "Costs",
                                       inBrackets(objectives), ours, ours == "1" ? "" : "s",
                                       theirs.empty() || theirs == ours ? "" : " (imported: " + theirs + ")");
        if (work_.setUpsAreEqual && work_.groups.front().members.size() > 1)
            text += (work_.isEqual() ? "Each run " : "Each run here ") + work_.groups.front().work + ". ";
        if (hasGaps())
            text += "Gap: of the mean above the best known" + inBrackets(sources) +
                    "; hits: runs that reach the best known";
        else
            text += "Hits: runs within 1e-8 of the best known";
        text += "; sd: standard deviation; time: mean seconds of search, without set-up";
        if (has(Source::optimal)) text += "; *: optimal";
        if (has(Source::found)) text += "; †: the best found, as none is published";
        if (!rivals_.empty())
            text += fmt::format(". The {} mean {}is in bold",
                                comparison_.plan.study.spec.maximises() ? "highest" : "lowest",
                                work_.isEqual() ? "" : "of those with equal work ");
        else if (!work_.isEqual())
            text += ". The work is not shown to be equal, so no winner is marked";
        return text + ". " + comparison_.hardware();
    }

    const Comparison& comparison_;
    WorkGroups work_;
    std::vector<std::vector<Figures>> figures_;  ///< By instance and contender.
    std::vector<int> rivals_;                    ///< Those that may be set in bold.
    std::vector<Column> columns_;
};

}  // namespace

Table comparisonTable(const Comparison& comparison) {
    constexpr std::size_t kMostContenders = 16;
    const bool hasRun =
        std::ranges::any_of(comparison.outcomes, [](const auto& entry) { return entry.second.ran(); });
    if (!hasRun || !comparison.costsCompare || comparison.contenders.size() > kMostContenders) return {};
    return ComparisonTable(comparison).make();
}

}  // namespace heuriscope
