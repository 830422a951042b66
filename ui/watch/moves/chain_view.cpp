#include "ui/watch/moves/chain_view.hpp"

#include <map>

#include "ui/plots/annotations.hpp"
#include "ui/support/format.hpp"
#include "ui/theme/theme.hpp"
#include "ui/watch/moves/step_heading.hpp"

namespace heuriscope::ui {
namespace {

double gainsHeight() {
    return 5 * smallRowHeight();
}

/// The running gain has the penalties of two cities in it, so it is seldom whole.
QString formatGain(double gain) {
    return std::abs(gain) >= 100 ? grouped(std::llround(gain)) : QString::number(gain, 'g', 3);
}

}  // namespace

ChainView::ChainView() : StepwiseView("chain", "A Lin-Kernighan chain", probeType<ChainReport>(), 0.5) {}

QRectF ChainView::mapBox(QSizeF size, QPointF near) const {
    return StepwiseView::mapBox(size, near).adjusted(0, 0, 0, -gainsHeight());
}

void ChainView::draw(QPainter& painter, QSizeF size, Medium medium) {
    if (!chain()) return drawMessage(painter, {{}, size}, whyNoMoves(frame()));
    const QRectF map = mapBox(size, {});
    drawHeading(painter, size.width());
    drawMap(painter, map, medium);
    drawGains(painter, {0, map.bottom(), size.width(), gainsHeight()});
    using Mark = LegendEntry::Mark;
    drawLegend(painter, legendRow(size),
               {{"Removed", theme().danger, Mark::dashes},
                {"Added", theme().good},
                {chain()->followsKick ? "Tour, after a kick" : "Tour", theme().faded(theme().muted, 0.6)}});
}

void ChainView::drawHeading(QPainter& painter, double width) const {
    const bool removes = step() % 2 == 1;
    const QString name = QString(isAtLastStep() ? "Close up with" : (removes ? "Remove" : "Add")) +
                         QString(" (t%1, t%2)").arg(step()).arg(isAtLastStep() ? 1 : step() + 1);
    const QString gain = formatGain(chain()->gainAfter(step()));
    const QString detail = QString("Edge %1 of %2  ·  a %3-opt move  ·  this edge costs %4, with penalties")
                               .arg(step())
                               .arg(chain()->cities.size())
                               .arg(chain()->cities.size() / 2)
                               .arg(formatGain(chain()->costs[step() - 1]));
    drawStepHeading(painter, width,
                    {name, isAtLastStep() ? "gains " + gain : "G = " + gain,
                     isAtLastStep() ? theme().good : theme().muted, detail});
}

void ChainView::drawMap(QPainter& painter, const QRectF& box, Medium medium) const {
    const std::vector<City>& cities = chain()->cities;
    // By whether it is added. A chain may remove an edge that it added, and then only the last counts.
    std::map<std::pair<City, City>, bool> latest;
    for (int edge = 0; edge < step(); ++edge)
        latest[std::minmax(cities[edge], cities[(edge + 1) % cities.size()])] = edge % 2 == 1;
    std::array<std::vector<std::pair<City, City>>, 2> edges;
    for (const auto& [ends, isAdded] : latest) edges[isAdded ? 1 : 0].push_back(ends);

    const Tour& tour = chain()->tour;
    const std::array plain{theme().faded(theme().muted, 0.6)};
    RoutePainter route = routePainter(painter, box, medium);
    route.drawEdges(tour, countedEdges(frame().scene->routing()), route.edgeWidth(), plain, [&](int at) {
        return latest.contains(std::minmax(tour[at], tour[(at + 1) % tour.size()])) ? -1 : 0;
    });
    route.drawCities(withAlpha(theme().text, 0.7));
    route.stress(edges[0], theme().danger, Qt::DashLine);
    route.stress(edges[1], theme().good, Qt::SolidLine);
    drawLabels(route);
    route.drawNames(cityNames());
}

/// The latest first, then from t1 on, where there is room.
void ChainView::drawLabels(RoutePainter& route) const {
    const int last = std::min<int>(step(), static_cast<int>(chain()->cities.size()) - 1);
    for (int turn = -1; turn < last; ++turn) {
        const int at = turn < 0 ? last : turn;
        route.drawCityLabel(chain()->cities[at], "t" + QString::number(at + 1),
                            theme().smallFont(at == last || at == 0 ? QFont::Bold : QFont::Normal));
    }
}

/// A bar for G after each edge.
void ChainView::drawGains(QPainter& painter, const QRectF& box) const {
    constexpr double kWidestBar = 64;
    const int count = static_cast<int>(chain()->cities.size());
    double highest = 0;
    double lowest = 0;
    for (int edges = 1; edges <= count; ++edges) {
        highest = std::max(highest, chain()->gainAfter(edges));
        lowest = std::min(lowest, chain()->gainAfter(edges));
    }
    const QRectF caption(box.left(), box.top() + 4, box.width(), smallRowHeight());
    painter.setFont(theme().smallFont());
    painter.setPen(theme().muted);
    painter.drawText(caption, Qt::AlignVCenter, "The gain G after each edge, up to " + formatGain(highest));
    const QRectF plot = box.adjusted(0, caption.height() + 6, 0, -6);
    const auto heightOf = [&](double gain) {
        return plot.top() + plot.height() * (highest - gain) / std::max(highest - lowest, 1e-300);
    };
    const double width = std::min(plot.width() / count, kWidestBar);
    for (int edges = 1; edges <= count; ++edges) {
        const QColor colour = edges % 2 == 1 ? theme().danger : theme().good;
        const QRectF bar(QPointF(plot.left() + width * (edges - 1), heightOf(0)),
                         QPointF(plot.left() + width * edges - 3, heightOf(chain()->gainAfter(edges))));
        painter.fillRect(bar.normalized(), edges <= step() ? colour : theme().faded(theme().muted, 0.2));
    }
    painter.setPen(theme().border);
    painter.drawLine(QLineF(plot.left(), heightOf(0), plot.right(), heightOf(0)));
}

}  // namespace heuriscope::ui
