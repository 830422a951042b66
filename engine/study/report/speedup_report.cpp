#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "engine/study/design/speedup_plan.hpp"
#include "engine/study/report/study_report.hpp"
#include "engine/study/report/summaries.hpp"
#include "engine/study/statistics/statistics.hpp"

namespace heuriscope {
namespace {

using Platform = SpeedupPlan::Platform;
using Work = SpeedupPlan::Work;

Chart::Point pointOf(double x, const Estimate& estimate, double factor = 1) {
    return {x, factor * estimate.value, factor * estimate.low, factor * estimate.high};
}

std::string intervalOf(const Estimate& estimate) {
    if (std::isnan(estimate.low)) return "from a single run";
    return fmt::format("95% interval {} to {}", shortNumber(estimate.low), shortNumber(estimate.high));
}

class SpeedupReport {
public:
    SpeedupReport(const Study& study, const Outcomes& outcomes)
        : plan_(study), outcomes_(outcomes), sizes_(plan_.sizes) {
        const Outcome* pilot = findRun(outcomes, SpeedupPlan::pilotKey(0));
        const bool oneInstance =
            pilot != nullptr &&
            pilot->spec.instance ==
                study.specWith(study.allInstances().front(), {plan_.sizes.levels.back()}).instance;
        subject_ = study.spec.algorithm + (oneInstance ? " on " + pilot->problem : "");
        if (!oneInstance && plan_.sizes.name == "dimension")
            subject_ += " on " + study.spec.instance.substr(0, study.spec.instance.find(':'));
        method_ = fmt::format(
            "Equal work; geometric means of {} runs after a warm-up, with 95% intervals; set-up left out. {}",
            study.seeds, hardwareNote(outcomes));
    }

    [[nodiscard]] Report build() const {
        Report report{{speedup(), time(), efficiency()}, {table()}, conclusions()};
        for (const auto& scaling : plan_.scalings) {
            if (scaling.size() > 1)
                report.charts.insert(report.charts.end(), {strongScaling(scaling), weakScaling(scaling)});
        }
        report.charts.push_back(breakdown());
        std::size_t all = plan_.sizes.levels.size();
        for (const auto& [work, platforms] : plan_.timings()) {
            const std::string pilot = SpeedupPlan::pilotKey(work.size);
            if (!outcomes_.contains(pilot) || outcomes_.at(pilot).ran())
                all += platforms.size() * (plan_.study.seeds + 1);
        }
        report.shareDone = static_cast<double>(outcomes_.size()) / static_cast<double>(all);
        return report;
    }

private:
    [[nodiscard]] const Outcome* run(Work work, const Platform& one, int index) const {
        const Outcome* outcome = findRun(outcomes_, SpeedupPlan::keyOf(work, one, index));
        return outcome != nullptr && outcome->iterations > 0 && outcome->seconds > 0 ? outcome : nullptr;
    }

    template <class Value>
    [[nodiscard]] std::vector<double> valuesOf(Work work, const Platform& one, Value value) const {
        std::vector<double> values;
        for (int index = 1; index <= plan_.study.seeds; ++index) {
            if (const Outcome* outcome = run(work, one, index))
                values.push_back(std::invoke(value, *outcome));
        }
        return values;
    }

    static double secondsEach(const Outcome& outcome) {
        return outcome.seconds / static_cast<double>(outcome.iterations);
    }

    /// Of runs with the same seed.
    [[nodiscard]] std::optional<Estimate> gain(Work work, const Platform& one,
                                               const Platform& baseline) const {
        std::vector<double> ratios;
        for (int index = 1; index <= plan_.study.seeds; ++index) {
            const Outcome* slow = run({work.size}, baseline, index);
            const Outcome* fast = run(work, one, index);
            if (slow != nullptr && fast != nullptr) ratios.push_back(secondsEach(*slow) / secondsEach(*fast));
        }
        return ratios.empty() ? std::nullopt : std::optional(geometricMeanOf(ratios));
    }

    [[nodiscard]] Chart overSizes(const std::string& id, const std::string& title,
                                  const std::string& unit) const {
        return {id, title + ": " + subject_, method_, Chart::Kind::lines, sizes_.scale, {unit}};
    }

    [[nodiscard]] Chart::Series gains(const Platform& one, const Platform& baseline, double factor) const {
        Chart::Series series{one.label};
        for (int size = 0; size <= plan_.largest(); ++size) {
            if (const auto estimate = gain({size}, one, baseline))
                series.points.push_back(pointOf(sizes_.places[size], *estimate, factor));
        }
        return series;
    }

    [[nodiscard]] Chart::Series level(const std::string& name, double y) const {
        return {name, {{sizes_.places.front(), y}, {sizes_.places.back(), y}}, true};
    }

    [[nodiscard]] Chart speedup() const {
        Chart chart = overSizes("speedup", "Speedup", "Speedup over 1 core (times)");
        for (const Platform& one : std::span(plan_.compared).subspan(1))
            chart.series.push_back(gains(one, plan_.compared.front(), 1));
        chart.series.push_back(level("1 core", 1));
        if (const auto size = crossover())
            chart.mark = {*size, "The GPU loses below " + shortNumber(*size, 2)};
        suitScale(chart);
        return chart;
    }

    [[nodiscard]] Chart time() const {
        Chart chart = overSizes("time", "Time", "Time of an iteration (ms)");
        for (const Platform& one : plan_.compared) {
            Chart::Series& series = chart.series.emplace_back(Chart::Series{one.label});
            for (int size = 0; size <= plan_.largest(); ++size) {
                if (const auto times = valuesOf({size}, one, secondsEach); !times.empty())
                    series.points.push_back(pointOf(sizes_.places[size], geometricMeanOf(times), 1e3));
            }
        }
        chart.mark = speedup().mark;
        suitScale(chart);
        return chart;
    }

    [[nodiscard]] Chart efficiency() const {
        Chart chart =
            overSizes("efficiency", "Efficiency", "Speedup for each core or GPU, over one of them (%)");
        for (const auto& scaling : plan_.scalings) {
            if (scaling.size() > 1)
                chart.series.push_back(gains(scaling.back(), scaling.front(),
                                             100.0 / (scaling.back().threads + scaling.back().gpus)));
        }
        chart.series.push_back(level("Ideal", 100));
        return chart;
    }

    [[nodiscard]] Chart overScaling(const std::vector<Platform>& scaling, const std::string& kind,
                                    const std::string& size, const std::string& unit) const {
        const bool ofGpus = scaling.front().gpus > 0;
        Chart chart{kind + (ofGpus ? "-scaling-gpus" : "-scaling"),
                    upperCased(kind.substr(0, 1)) + kind.substr(1) + " scaling: " + subject_,
                    size + ". " + method_,
                    Chart::Kind::lines,
                    {ofGpus ? "GPUs" : "Threads"},
                    {unit},
                    {{"Measured"}}};
        for (const Platform& platform : scaling)
            chart.x.categories.push_back(std::to_string(platform.threads + platform.gpus));
        return chart;
    }

    [[nodiscard]] std::string sizeName(int size) const {
        return plan_.sizes.name + " = " + plan_.sizes.levels[size].label;
    }

    [[nodiscard]] Chart strongScaling(const std::vector<Platform>& scaling) const {
        Chart chart = overScaling(scaling, "strong", "The same work on all: " + sizeName(plan_.largest()),
                                  "Speedup over one (times)");
        std::vector<double> counts;
        std::vector<double> speedups;
        for (double place = 0; const Platform& platform : scaling) {
            const auto estimate = gain({plan_.largest()}, platform, scaling.front());
            if (!estimate) break;
            chart.series.front().points.push_back(pointOf(place++, *estimate));
            counts.push_back(platform.threads + platform.gpus);
            speedups.push_back(estimate->value);
        }
        const double serial = serialShare(counts, speedups);
        Chart::Series fit{fmt::format("Amdahl's law, {:.1f}% serial{}", 100 * serial,
                                      counts.size() < 3 ? " (from one point)" : ""),
                          {},
                          true};
        Chart::Series ideal{"Ideal", {}, true};
        for (double place = 0; const double count : counts) {
            fit.points.push_back({place, 1 / (serial + (1 - serial) / count)});
            ideal.points.push_back({place++, count});
        }
        chart.series.insert(chart.series.end(), {ideal, fit});
        // The counts double, so the ideal is straight only on a logarithmic scale.
        chart.y.logarithmic = scaling.size() > 3;
        return chart;
    }

    [[nodiscard]] Chart weakScaling(const std::vector<Platform>& scaling) const {
        Chart chart = overScaling(scaling, "weak", "For each, the work of " + sizeName(plan_.middle()),
                                  "Efficiency (%)");
        for (double place = 0; const Platform& platform : scaling) {
            if (const auto estimate =
                    gain({plan_.middle(), platform.threads + platform.gpus}, platform, scaling.front()))
                chart.series.front().points.push_back(pointOf(place, *estimate, 100));
            ++place;
        }
        chart.series.push_back({"Ideal", {{0, 100}, {static_cast<double>(scaling.size() - 1), 100}}, true});
        return chart;
    }

    [[nodiscard]] Chart breakdown() const {
        Chart chart{"breakdown",
                    "Where the time goes: " + subject_,
                    "Means. Host time is all else, such as launching and waiting; set-up is left out. " +
                        hardwareNote(outcomes_),
                    Chart::Kind::stacks,
                    {"Device and size"},
                    {"Share of the search's time (%)"},
                    {{"Kernel"}, {"Copy"}, {"Host"}}};
        for (const Platform& one : plan_.compared) {
            for (int size = 0; size <= plan_.largest(); size += std::max(plan_.largest(), 1)) {
                const auto share = [&](double Outcome::*part) {
                    return meanOf(valuesOf({size}, one,
                                           [part](const Outcome& outcome) {
                                               return 100 * outcome.*part / outcome.seconds;
                                           }))
                        .value;
                };
                const std::array parts{share(&Outcome::kernelSeconds), share(&Outcome::copySeconds)};
                if (std::isnan(parts[0])) continue;
                for (std::size_t at = 0;
                     const double part : {parts[0], parts[1], std::max(100 - parts[0] - parts[1], 0.0)})
                    chart.series[at++].points.push_back(
                        {static_cast<double>(chart.x.categories.size()), part});
                chart.x.categories.push_back(one.label + ", " + sizeName(size));
            }
        }
        return chart;
    }

    [[nodiscard]] Table table() const {
        Table table{"speedups",
                    "Times and speedups",
                    {plan_.sizes.name, "device", "iterations", "search (s)", "set-up (s)", "speedup",
                     "95% from", "to", "hardware"}};
        for (int size = 0; size <= plan_.largest(); ++size) {
            for (const Platform& one : plan_.compared) {
                const auto estimate = gain({size}, one, plan_.compared.front());
                const Outcome* first = run({size}, one, 1);
                if (!estimate || first == nullptr) continue;
                table.rows.push_back({plan_.sizes.levels[size].label,
                                      one.label,
                                      static_cast<double>(first->iterations),
                                      {geometricMeanOf(valuesOf({size}, one, &Outcome::seconds)).value, 3},
                                      {median(valuesOf({size}, one, &Outcome::setupSeconds)), 2},
                                      {estimate->value, 3},
                                      {estimate->low, 3},
                                      {estimate->high, 3},
                                      first->hardware});
            }
        }
        return table;
    }

    /// The first GPU's speedups over all cores.
    [[nodiscard]] std::vector<Chart::Point> gpuAgainstCores() const {
        const auto gpu = std::ranges::find(plan_.compared, 1, &Platform::gpus);
        return gpu == plan_.compared.end() ? std::vector<Chart::Point>{}
                                           : gains(*gpu, plan_.scalings.front().back(), 1).points;
    }

    /// Where it last goes from losing to winning, interpolated between logarithms.
    [[nodiscard]] std::optional<double> crossover() const {
        const std::vector<Chart::Point> points = gpuAgainstCores();
        if (!sizes_.scale.categories.empty()) return std::nullopt;
        for (auto at = std::ssize(points) - 1; at > 0 && points[at].y >= 1; --at) {
            const Chart::Point& below = points[at - 1];
            if (below.y < 1 && below.x > 0)
                return below.x *
                       std::pow(points[at].x / below.x, std::log(below.y) / std::log(below.y / points[at].y));
        }
        return std::nullopt;
    }

    [[nodiscard]] std::vector<std::string> conclusions() const {
        std::vector<std::string> sentences;
        for (const Platform& one : std::span(plan_.compared).subspan(1)) {
            if (const auto estimate = gain({plan_.largest()}, one, plan_.compared.front()))
                sentences.push_back(fmt::format("With {}, the speedup of {}{} over 1 core is {} ({}).",
                                                sizeName(plan_.largest()), one.gpus == 1 ? "the " : "",
                                                one.label, shortNumber(estimate->value),
                                                intervalOf(*estimate)));
        }
        if (const auto points = gpuAgainstCores(); std::ssize(points) > plan_.largest()) {
            const auto losses =
                std::ranges::count_if(points, [](const Chart::Point& point) { return point.y < 1; });
            const std::string cores = plan_.scalings.front().back().label;
            const auto size = crossover();
            if (size) {
                sentences.push_back(fmt::format("The GPU loses to {} below {} {}, or so.", cores,
                                                plan_.sizes.name, shortNumber(*size, 2)));
            } else if (losses > 0) {
                sentences.push_back(
                    fmt::format("The GPU loses to {} at {} of the {} sizes.", cores, losses, points.size()));
            } else {
                sentences.push_back(fmt::format("The GPU beats {} at every size.", cores));
            }
        }
        if (plan_.compared.size() == 1)
            sentences.emplace_back("There is one core and no GPU, so there is nothing to compare.");
        if (plan_.scalings.size() > 1)
            sentences.emplace_back(
                "Several GPUs each take a share: as many iterations and individuals, but not the same "
                "search.");
        return sentences;
    }

    SpeedupPlan plan_;
    const Outcomes& outcomes_;
    FactorScale sizes_;
    std::string subject_;
    std::string method_;
};

}  // namespace

Report speedupReport(const Study& study, const Outcomes& outcomes) {
    return SpeedupReport(study, outcomes).build();
}

}  // namespace heuriscope
