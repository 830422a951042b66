#include "ui/watch/moves/offspring_view.hpp"

#include "ui/plots/annotations.hpp"
#include "ui/plots/maps/tour_difference.hpp"
#include "ui/support/format.hpp"
#include "ui/theme/theme.hpp"

namespace heuriscope::ui {
namespace {

using Origin = Offspring::Origin;

/// In the order of Origin.
std::vector<LegendEntry> originKey() {
    return {{"From parent 1", theme().accent},
            {"From parent 2", theme().contrast},
            {"In both", theme().faded(theme().muted, 0.8)},
            {"In neither", theme().text, LegendEntry::Mark::dashes},
            {"Mutated", theme().good, LegendEntry::Mark::block}};
}

constexpr std::array kOffspringTitles{"Parent 1", "Parent 2", "Child"};

double permutationRowHeight() {
    return smallRowHeight() + 4;
}

/// The parents' one above the other, and the child's beside them. Each has a heading above it.
std::array<QRectF, 3> offspringBoxes(QSizeF size) {
    constexpr double kParentsShare = 0.36;
    const QRectF all = aboveLegend(size).adjusted(0, 0, 0, -3 * permutationRowHeight() - 8);
    const QRectF first(0, smallRowHeight(), kParentsShare * all.width(), all.height() / 2 - smallRowHeight());
    return {first, first.translated(0, all.height() / 2),
            all.adjusted(first.width() + 16, smallRowHeight(), 0, 0)};
}

/// A cell for each city, with its number if there is room.
void drawPermutation(QPainter& painter, const QRectF& row, const Tour& tour,
                     const std::function<QColor(std::size_t)>& colourAt) {
    const double width = row.width() / static_cast<double>(tour.size());
    const bool hasNumbers =
        width > QFontMetricsF(theme().smallFont()).horizontalAdvance(QString::number(tour.size())) + 3;
    for (std::size_t at = 0; at < tour.size(); ++at) {
        const QRectF cell(row.left() + width * static_cast<double>(at), row.top(),
                          width - (width > 4 ? 1 : -0.5), row.height());
        const QColor colour = colourAt(at);
        painter.fillRect(cell, colour);
        if (hasNumbers)
            drawLabel(painter, cell, Qt::AlignCenter, QString::number(tour[at] + 1), theme().smallFont(),
                      qGray(colour.rgb()) > 135 ? Qt::black : Qt::white);
    }
}

/// A parent's cities are strong where the child has them from it.
void drawPermutations(QPainter& painter, QSizeF size, const Offspring& offspring) {
    const std::vector<LegendEntry> key = originKey();
    std::vector<Origin> originOfCity(offspring.child.size());
    for (std::size_t at = 0; at < offspring.child.size(); ++at)
        originOfCity[offspring.child[at]] = offspring.origins[at];
    const double left = QFontMetricsF(theme().smallFont()).horizontalAdvance(kOffspringTitles[1]) + 10;
    QRectF row(0, legendRow(size).top() - 3 * permutationRowHeight() - 4, size.width(), smallRowHeight() + 1);
    for (int side = 0; const Tour* tour : {&offspring.first, &offspring.second, &offspring.child}) {
        drawLabel(painter, row, Qt::AlignVCenter, kOffspringTitles[side], theme().smallFont(), theme().muted);
        drawPermutation(painter, row.adjusted(left, 0, 0, 0), *tour, [&](std::size_t at) {
            const Origin origin = originOfCity[(*tour)[at]];
            const bool isShown = side == 2 || origin == Origin::both || static_cast<int>(origin) == side;
            return isShown ? key[static_cast<int>(origin)].colour : theme().faded(key[side].colour, 0.18);
        });
        row.translate(0, permutationRowHeight());
        ++side;
    }
}

}  // namespace

OffspringView::OffspringView() : MapView("offspring", "Two parents and their child") {
    setMinimumHeight(300);
    holdSteady();
}

QRectF OffspringView::mapBox(QSizeF size, QPointF near) const {
    const auto [first, second, child] = offspringBoxes(size);
    if (near.isNull() || near.x() > first.right()) return child;
    return near.y() > first.bottom() ? second : first;
}

void OffspringView::draw(QPainter& painter, QSizeF size, Medium medium) {
    const auto offspring = frame().snapshot ? frame().snapshot->probes.find<Offspring>() : nullptr;
    if (!offspring) {
        const bool isLarge = frame().scene && frame().scene->routing().size() > Offspring::kMostCities;
        return drawMessage(painter, {{}, size},
                           isLarge
                               ? "A child is shown for up to " + grouped(Offspring::kMostCities) + " cities."
                               : "A child appears with the first generation that has one.");
    }
    drawMaps(painter, size, medium, *offspring);
    drawPermutations(painter, size, *offspring);
    drawLegend(painter, legendRow(size), originKey());
}

void OffspringView::drawMaps(QPainter& painter, QSizeF size, Medium medium,
                             const Offspring& offspring) const {
    const RoutingProblem& problem = frame().scene->routing();
    const std::vector<LegendEntry> key = originKey();
    const auto boxes = offspringBoxes(size);
    const int edges = countedEdges(problem);
    for (int side = 0; const Tour* tour : {&offspring.first, &offspring.second, &offspring.child}) {
        const QRectF heading(boxes[side].topLeft() - QPointF(0, smallRowHeight()), boxes[side].topRight());
        const QString cost = formatCost(problem.evaluate({*tour}));
        drawLabel(painter, heading, Qt::AlignRight | Qt::AlignVCenter, cost, theme().smallFont(),
                  theme().muted);
        drawLabel(painter, heading.adjusted(0, 0, -painter.fontMetrics().horizontalAdvance(cost) - 8, 0),
                  Qt::AlignVCenter,
                  kOffspringTitles[side] + (side == 2 ? ": " + toQString(offspring.crossover) : ""),
                  theme().smallFont(QFont::DemiBold), theme().text, Qt::ElideRight);

        const std::vector<bool> notInFirst =
            edgesMissingFrom(offspring.first, *tour, edges, !problem.isSymmetric());
        const std::vector<bool> notInSecond =
            edgesMissingFrom(offspring.second, *tour, edges, !problem.isSymmetric());
        std::map<Origin, std::vector<std::pair<City, City>>> byOrigin;
        for (int at = 0; at < edges; ++at) {
            const Origin ifInSecond = notInFirst[at] ? Origin::second : Origin::both;
            const Origin otherwise = notInFirst[at] ? Origin::neither : Origin::first;
            byOrigin[notInSecond[at] ? otherwise : ifInSecond].emplace_back((*tour)[at],
                                                                            (*tour)[(at + 1) % tour->size()]);
        }
        RoutePainter route = routePainter(painter, boxes[side], medium);
        for (const Origin origin : {Origin::both, Origin::first, Origin::second, Origin::neither}) {
            route.drawEdges(byOrigin[origin], route.edgeWidth() * (origin == Origin::both ? 0.7 : 1),
                            key[static_cast<int>(origin)].colour,
                            origin == Origin::neither ? Qt::DashLine : Qt::SolidLine);
        }
        route.drawCities(withAlpha(theme().text, 0.7));
        if (side++ == 2) route.drawDepot();
        route.drawNames(cityNames());
    }
}

}  // namespace heuriscope::ui
