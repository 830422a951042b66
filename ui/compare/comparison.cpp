#include "ui/compare/comparison.hpp"

#include <algorithm>

#include "engine/algorithms/registry.hpp"
#include "engine/storage/instances/point_file.hpp"
#include "engine/study/report/curves.hpp"
#include "ui/plots/heights.hpp"
#include "ui/support/format.hpp"

namespace heuriscope::ui {
namespace {

std::vector<Quartiles> spreadOf(const ListedRun& run, const ConvergenceOptions& options) {
    const auto along = [&options](const CurvePoint& point) { return abscissaOf(point, options.abscissa); };
    std::vector<Repeat> seeds = run.repeats;
    if (seeds.size() < 2) seeds = {{0, run.frame.snapshot->curve.points()}};
    for (Repeat& seed : seeds) seed.curve = falling(*run.frame.scene, std::move(seed.curve));
    return quartilesOf(seeds, options.columns, along);
}

Range fitHeights(const ComparisonPlot& plot, std::size_t fitted, Ordinate ordinate) {
    constexpr double kShareLeftOut = 0.15;  // Runs differ little beside their first descent.
    const double from = ordinate == Ordinate::logGap ? 0 : plot.x.range.at(kShareLeftOut);
    Range range{HUGE_VAL, -HUGE_VAL};
    for (const ComparisonPlot::Run& run : std::span(plot.runs).first(fitted)) {
        // The upper quartile may lie among seeds with no value.
        const QList<QPointF>& top =
            run.upper.isEmpty() || std::isinf(run.upper.front().y()) ? run.line : run.upper;
        const auto first = std::ranges::lower_bound(top.begin(), top.end() - 1, from, {}, &QPointF::x);
        range = {std::min(range.low, (run.lower.isEmpty() ? run.line : run.lower).back().y()),
                 std::max(range.high, first->y())};
    }
    if (plot.referenceY) range = range.including(*plot.referenceY);
    return withRoom(range, ordinate);
}

/// SVG files have no clipping of their own.
void cutToAxes(ComparisonPlot::Run& run, const ComparisonPlot& plot) {
    const auto isBeyond = [&plot](QPointF point) {
        return point.x() > plot.x.range.high || point.y() < plot.y.range.low;
    };
    const auto kept = std::ranges::find_if(run.line, isBeyond) - run.line.begin();
    for (QList<QPointF>* points : {&run.line, &run.lower, &run.upper}) {
        points->resize(std::min(points->size(), kept));
        for (QPointF& point : *points) point.setY(std::max(point.y(), plot.y.range.low));
    }
}

QString seedsOf(const ListedRun& run) {
    if (run.repeats.size() < 2) return {};
    const auto lacking =
        std::ranges::count_if(run.repeats, [](const Repeat& one) { return one.curve.empty(); });
    return QString(", %1 seeds").arg(run.repeats.size()) +
           (lacking > 0 ? QString(", %1 with no value").arg(lacking) : QString());
}

std::vector<std::pair<QString, QString>> settingsOf(const Snapshot& run) {
    const RunSpec& spec = run.spec;
    const auto shown = [](const auto& rule) {
        return rule ? formatNumber(static_cast<double>(*rule)) : QString("none");
    };
    std::vector<std::pair<QString, QString>> settings{{"Algorithm", toQString(spec.algorithm)},
                                                      {"Device", toQString(spec.devices)},
                                                      {"Hardware", toQString(hardwareOf(run.devices))},
                                                      {"Split", spec.sync ? toQString(spec.split) : "–"},
                                                      {"Exchange every", shown(spec.sync)},
                                                      {"Seed", QString::number(spec.seed)}};
    const ParameterValues last = parametersOf(INT64_MAX, spec.parameters, spec.edits);
    for (const Parameter& parameter : findAlgorithm(spec.algorithm).parameters) {
        QString text = toQString(spec.parameters.text(parameter.name));
        if (std::ranges::count(spec.edits, parameter.name, &Edit::name) > 0)
            text += " → " + toQString(last.text(parameter.name));
        settings.emplace_back(toQString(parameter.label), text);
    }
    settings.insert(settings.end(), {{"Starts from a tour", spec.start.empty() ? "no" : "yes"},
                                     {"Starting point",
                                      spec.startPoint.empty() ? "–" : toQString(pointText(spec.startPoint))},
                                     {"Time limit", shown(spec.stop.seconds)},
                                     {"Iteration limit", shown(spec.stop.iterations)},
                                     {"Evaluation limit", shown(spec.stop.evaluations)},
                                     {"Target", shown(spec.stop.target)},
                                     {"Stall limit", shown(spec.stop.stall)}});
    return settings;
}

}  // namespace

ComparisonPlot plotComparison(const std::vector<ListedRun>& runs, const ConvergenceOptions& options,
                              int picked) {
    std::vector<std::pair<const ListedRun*, std::vector<Quartiles>>> spreads;
    std::vector<CurvePoint> lowest;
    double end = 0;
    std::size_t fitted = 0;
    for (const ListedRun& run : runs) {
        auto spread = run.frame.snapshot ? spreadOf(run, options) : std::vector<Quartiles>{};
        if (spread.empty()) continue;
        for (const Quartiles& place : spread) lowest.push_back({.best = place.lower});
        if (picked < 2 || &run < runs.data() + picked || fitted == 0) {
            end = std::max(end, spread.back().at);
            ++fitted;
        }
        spreads.emplace_back(&run, std::move(spread));
    }
    ComparisonPlot plot;
    if (spreads.empty()) return plot;
    std::ranges::sort(lowest, std::greater{}, &CurvePoint::best);
    const Heights height(*spreads.front().first->frame.scene, lowest, options.ordinate);
    for (const auto& [run, spread] : spreads) {
        const bool repeated = run->repeats.size() > 1;
        ComparisonPlot::Run drawn{
            run->title + seedsOf(*run) + toQString(sharingOf(run->frame.snapshot->devices)),
            run->colour,
            {},
            {},
            {}};
        for (const Quartiles& place : spread) {
            drawn.line.append({place.at, height(place.median)});
            if (!repeated) continue;
            drawn.lower.append({place.at, height(place.lower)});
            drawn.upper.append({place.at, std::isinf(place.upper) ? place.upper : height(place.upper)});
        }
        plot.runs.push_back(std::move(drawn));
    }
    if (height.known()) plot.referenceY = height(*height.known());
    plot.x = horizontalAxis(options.abscissa, end);
    plot.y = height.axis();
    plot.y.range = fitHeights(plot, fitted, options.ordinate);
    for (ComparisonPlot::Run& run : plot.runs) {
        for (QPointF& point : run.upper) {
            if (std::isinf(point.y())) point.setY(plot.y.range.high);
        }
    }
    for (ComparisonPlot::Run& run : std::span(plot.runs).subspan(fitted)) cutToAxes(run, plot);
    std::vector<QList<QPointF>*> lines;
    for (ComparisonPlot::Run& run : plot.runs) lines.insert(lines.end(), {&run.line, &run.lower, &run.upper});
    restoreSign(*spreads.front().first->frame.scene, options.ordinate, plot.y, lines);
    return plot;
}

QString describeHardware(const std::vector<ListedRun>& runs) {
    QStringList names;
    for (const ListedRun& run : runs) names << toQString(hardwareOf(run.frame.snapshot->devices));
    names.removeDuplicates();
    return names.join("  ·  ");
}

std::vector<Difference> differencesOf(const std::vector<ListedRun>& runs) {
    std::vector<Difference> rows;
    for (qsizetype column = 0; const ListedRun& run : runs) {
        for (const auto& [name, value] : settingsOf(*run.frame.snapshot)) {
            auto row = std::ranges::find(rows, name, &Difference::name);
            if (row == rows.end()) row = rows.insert(row, {name, QStringList(std::ssize(runs), "–")});
            row->values[column] = value;
        }
        ++column;
    }
    std::erase_if(rows, [](const Difference& row) {
        return row.values.count(row.values.front()) == row.values.size();
    });
    return rows;
}

}  // namespace heuriscope::ui
