#include "ui/charts/series_layer.hpp"

#include <QAreaSeries>
#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QLineSeries>
#include <QValueAxis>
#include <algorithm>

#include "ui/theme/theme.hpp"

namespace heuriscope::ui {
namespace {

/// The points as shares of the axes' ranges, cut to the unit square. Qt Charts ignores tiny ranges, and
/// SVG files lose its clipping. Lines leave out what lies above the square; bands run along its top.
QList<QPointF> inUnitSquare(const QList<QPointF>& points, const ConvergencePlot& plot, bool isBand) {
    QList<QPointF> shares;
    for (const QPointF& point : points)
        shares.append({plot.x.range.shareOf(point.x()), plot.y.range.shareOf(point.y())});
    const auto pullToEdge = [](QPointF& outer, QPointF inner, double edge) {
        outer += (inner - outer) * (edge - outer.x()) / (inner.x() - outer.x());
    };
    if (shares.size() > 1 && shares.front().x() < 0) pullToEdge(shares.front(), shares[1], 0);
    if (shares.size() > 1 && shares.back().x() > 1) pullToEdge(shares.back(), shares[shares.size() - 2], 1);
    while (!isBand && shares.size() > 1 && shares[1].y() > 1) shares.removeFirst();
    for (QPointF& share : shares) share.setY(std::clamp(share.y(), 0.0, 1.0));
    return shares;
}

}  // namespace

/// The scene owns the chart, and the chart its series and axes.
struct SeriesLayer::Chart {
    QGraphicsScene scene;
    QChart* chart = new QChart;
    QLineSeries* highest = new QLineSeries(chart);
    QLineSeries* lowest = new QLineSeries(chart);
    QAreaSeries* spread = new QAreaSeries(highest, lowest);
    QLineSeries* reference = new QLineSeries;
    QLineSeries* mean = new QLineSeries;
    QLineSeries* best = new QLineSeries;
    std::array<QLineSeries*, kMostIslandCurves> islands{};
};

SeriesLayer::SeriesLayer() : chart_(std::make_unique<Chart>()) {
    QChart* chart = chart_->chart;
    chart_->scene.setItemIndexMethod(QGraphicsScene::NoIndex);
    chart_->scene.addItem(chart);
    chart->legend()->hide();
    chart->setBackgroundVisible(false);
    chart->setMargins({});
    chart->layout()->setContentsMargins(0, 0, 0, 0);
    std::vector<QAbstractSeries*> backToFront{chart_->spread, chart_->mean, chart_->reference, chart_->best};
    for (QLineSeries*& island : chart_->islands)
        backToFront.insert(backToFront.end() - 1, island = new QLineSeries);
    for (QAbstractSeries* series : backToFront) chart->addSeries(series);
    for (const Qt::Alignment side : {Qt::AlignBottom, Qt::AlignLeft}) {
        auto* axis = new QValueAxis;
        axis->setVisible(false);
        chart->addAxis(axis, side);
        for (QAbstractSeries* series : backToFront) series->attachAxis(axis);
        axis->setRange(0, 1);
    }
}

SeriesLayer::~SeriesLayer() = default;

QColor SeriesLayer::spreadColour() {
    return withAlpha(theme().muted, 0.2);
}

void SeriesLayer::draw(QPainter& painter, const QRectF& area, const ConvergencePlot& plot) {
    const QRectF own({}, area.size());
    if (chart_->chart->size() != own.size()) {
        chart_->chart->setMinimumSize(own.size());
        chart_->chart->resize(own.size());
        chart_->chart->setPlotArea(own);
        chart_->chart->layout()->activate();
    }
    const double scale = theme().lineScale;
    chart_->spread->setPen(Qt::NoPen);
    chart_->spread->setBrush(spreadColour());
    chart_->mean->setPen(QPen(theme().muted, 1));
    chart_->reference->setPen(QPen(theme().contrast, 1.5 * scale, Qt::DashLine));
    chart_->best->setPen(QPen(theme().accent, 2.2 * scale, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));

    // replace() is linear, where append() is quadratic.
    chart_->highest->replace(inUnitSquare(plot.highest, plot, true));
    chart_->lowest->replace(inUnitSquare(plot.lowest, plot, true));
    chart_->mean->replace(inUnitSquare(plot.mean, plot, false));
    chart_->best->replace(inUnitSquare(plot.best, plot, false));
    const auto islands = static_cast<int>(plot.islands.size());
    for (int island = 0; island < kMostIslandCurves; ++island) {
        if (island < islands)
            chart_->islands[island]->setPen(QPen(theme().rampAt(island / (islands - 1.0)), scale));
        chart_->islands[island]->replace(island < islands ? inUnitSquare(plot.islands[island], plot, false)
                                                          : QList<QPointF>{});
    }
    const double level = plot.referenceY ? plot.y.range.shareOf(*plot.referenceY) : -1;
    chart_->reference->replace(level >= 0 && level <= 1 ? QList<QPointF>{{0, level}, {1, level}}
                                                        : QList<QPointF>{});
    chart_->scene.render(&painter, area, own, Qt::IgnoreAspectRatio);
}

}  // namespace heuriscope::ui
