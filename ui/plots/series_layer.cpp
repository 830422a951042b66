#include "ui/plots/series_layer.hpp"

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
QList<QPointF> inUnitSquare(const QList<QPointF>& points, Range x, Range y, bool isBand) {
    QList<QPointF> shares;
    for (const QPointF& point : points) shares.append({x.shareOf(point.x()), y.shareOf(point.y())});
    if (!shares.isEmpty() && (shares.back().x() < 0 || shares.front().x() > 1)) return {};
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

/// The scene owns the chart, and the chart its series and axes. Series are kept from one picture to the next.
struct SeriesLayer::Chart {
    QGraphicsScene scene;
    QChart* chart = new QChart;
    std::vector<QAreaSeries*> bands;
    std::vector<QLineSeries*> lines;

    template <class Kind>
    Kind* attached(Kind* series) const {
        chart->addSeries(series);
        for (QAbstractAxis* axis : chart->axes()) series->attachAxis(axis);
        for (QAbstractAxis* axis : chart->axes()) axis->setRange(0, 1);
        return series;
    }

    void makeRoomFor(const Series& series) {
        // Later series lie on top, so a new band takes new lines too.
        if (bands.size() < series.bands.size()) {
            for (QLineSeries* line : lines) chart->removeSeries(line);
            qDeleteAll(lines);
            lines.clear();
        }
        while (bands.size() < series.bands.size())
            bands.push_back(attached(new QAreaSeries(new QLineSeries(chart), new QLineSeries(chart))));
        while (lines.size() < series.lines.size()) lines.push_back(attached(new QLineSeries));
    }
};

SeriesLayer::SeriesLayer() : chart_(std::make_unique<Chart>()) {
    QChart* chart = chart_->chart;
    chart_->scene.setItemIndexMethod(QGraphicsScene::NoIndex);
    chart_->scene.addItem(chart);
    chart->legend()->hide();
    chart->setBackgroundVisible(false);
    chart->setMargins({});
    chart->layout()->setContentsMargins(0, 0, 0, 0);
    for (const Qt::Alignment side : {Qt::AlignBottom, Qt::AlignLeft}) {
        auto* axis = new QValueAxis;
        axis->setVisible(false);
        chart->addAxis(axis, side);
    }
}

SeriesLayer::~SeriesLayer() = default;

QColor SeriesLayer::spreadColour() {
    return withAlpha(theme().muted, 0.2);
}

QPen SeriesLayer::solidPen(const QColor& colour, double width) {
    return {colour, width * theme().lineScale, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin};
}

SeriesLayer::Line SeriesLayer::referenceLine(Range x, double height) {
    return {{{x.low, height}, {x.high, height}},
            QPen(theme().contrast, 1.5 * theme().lineScale, Qt::DashLine)};
}

void SeriesLayer::draw(QPainter& painter, const QRectF& area, Range x, Range y, const Series& series) {
    chart_->makeRoomFor(series);
    const QRectF own({}, area.size());
    if (chart_->chart->size() != own.size()) {
        chart_->chart->setMinimumSize(own.size());
        chart_->chart->resize(own.size());
        chart_->chart->setPlotArea(own);
        chart_->chart->layout()->activate();
    }
    // replace() is linear, where append() is quadratic.
    for (std::size_t at = 0; at < chart_->bands.size(); ++at) {
        const Band band = at < series.bands.size() ? series.bands[at] : Band{};
        chart_->bands[at]->setPen(Qt::NoPen);
        chart_->bands[at]->setBrush(band.colour);
        chart_->bands[at]->upperSeries()->replace(inUnitSquare(band.upper, x, y, true));
        chart_->bands[at]->lowerSeries()->replace(inUnitSquare(band.lower, x, y, true));
    }
    for (std::size_t at = 0; at < chart_->lines.size(); ++at) {
        const Line line = at < series.lines.size() ? series.lines[at] : Line{};
        chart_->lines[at]->setPen(line.pen);
        chart_->lines[at]->replace(inUnitSquare(line.points, x, y, false));
    }
    chart_->scene.render(&painter, area, own, Qt::IgnoreAspectRatio);
}

}  // namespace heuriscope::ui
