#include "ui/watch/moves/crossover_view.hpp"

#include "ui/plots/annotations.hpp"
#include "ui/theme/theme.hpp"
#include "ui/watch/moves/step_heading.hpp"

namespace heuriscope::ui {
namespace {

QColor colourOfInk(CrossoverPicture::Ink ink, int rank = 0) {
    // Neither the red nor the green of a join.
    constexpr std::array kSubtourColours{3, 7, 4, 1, 6};
    using enum CrossoverPicture::Ink;
    switch (ink) {
        case plain: return theme().faded(theme().muted, 0.55);
        case ofA: return theme().accent;
        case ofB: return theme().contrast;
        case faintA: return theme().faded(theme().accent, 0.25);
        case faintB: return theme().faded(theme().contrast, 0.25);
        case removed: return theme().danger;
        case added: return theme().good;
        default: break;
    }
    return rank == 0 ? theme().accent : runColour(kSubtourColours[(rank - 1) % kSubtourColours.size()]);
}

void drawLayer(RoutePainter& route, const CrossoverPicture::Layer& layer) {
    using enum CrossoverPicture::Stroke;
    const QColor colour = colourOfInk(layer.ink, layer.subtour);
    if (layer.stroke != usual)
        return route.stress(layer.edges, colour, layer.stroke == dashed ? Qt::DashLine : Qt::SolidLine);
    route.drawEdges(
        static_cast<int>(layer.edges.size()), [&layer](int at) { return layer.edges[at]; }, route.edgeWidth(),
        std::array{colour}, [](int) { return 0; });
}

/// Where an exchange would be too small to find.
void ringIfSmall(QPainter& painter, const RoutePainter& route, const CrossoverReport::Edges& edges,
                 const QRectF& map) {
    constexpr double kRadius = 26;
    QPolygonF ends;
    for (const auto& [one, other] : edges) ends << route.pixel(one) << route.pixel(other);
    const QRectF box = ends.boundingRect();
    if (std::max(box.width(), box.height()) > kRadius || !map.contains(box.center())) return;
    painter.setPen(QPen(theme().text, 1.5));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(box.center(), kRadius, kRadius);
}

}  // namespace

CrossoverView::CrossoverView()
    : StepwiseView("crossing", "One crossover, step by step", probeType<CrossoverReport>(), 1.5) {}

int CrossoverView::steps() const {
    return CrossoverPicture::stepsOf(*crossover());
}

std::vector<City> CrossoverView::citiesInFocus() const {
    constexpr std::size_t kCitiesInAView = 200;
    const auto report = crossover();
    std::vector<City> cities;
    if (report->parentA.size() <= kCitiesInAView) return cities;
    for (const CrossoverReport::Exchange& exchange : report->exchanges) {
        for (const auto& [one, other] : exchange.removed) cities.insert(cities.end(), {one, other});
    }
    for (const CrossoverReport::Cycle& subtour : report->subtoursAfter(1)) {
        if (subtour.size() <= kCitiesInAView) cities.insert(cities.end(), subtour.begin(), subtour.end());
    }
    return cities;
}

void CrossoverView::stepChanged() {
    picture_ = CrossoverPicture::of(*crossover(), step(), frame().scene->problem->costScale());
    if (!frame().scene->routing().isOpen()) return;
    const auto closesAParent = [report = crossover()](const std::pair<City, City>& edge) {
        const City depot = report->parentA.front();
        const City other = edge.first == depot ? edge.second : edge.first;
        return (edge.first == depot || edge.second == depot) &&
               (other == report->parentA.back() || other == report->parentB.back());
    };
    for (CrossoverPicture::Layer& layer : picture_->layers) std::erase_if(layer.edges, closesAParent);
}

void CrossoverView::draw(QPainter& painter, QSizeF size, Medium medium) {
    if (!crossover() || !picture_) {
        const bool isLive = frame().snapshot && !frame().latest && !frame().snapshot->stopReason;
        return drawMessage(painter, {{}, size},
                           isLive ? "Crossover needs two different tours. It starts once local search has "
                                    "made the first population."
                                  : whyNoMoves(frame()));
    }
    const bool isPlain = picture_->effectInk == CrossoverPicture::Ink::plain;
    drawStepHeading(
        painter, size.width(),
        {picture_->name, picture_->effect, isPlain ? theme().muted : colourOfInk(picture_->effectInk),
         QString("Step %1 of %2  ·  ").arg(step()).arg(steps()) + picture_->detail});

    const QRectF map = mapBox(size, {});
    RoutePainter route = routePainter(painter, map, medium);
    std::vector<LegendEntry> legend;
    for (const CrossoverPicture::Layer& layer : picture_->layers) {
        drawLayer(route, layer);
        if (layer.key.isEmpty() || layer.edges.empty()) continue;
        const bool isDashed = layer.stroke == CrossoverPicture::Stroke::dashed;
        legend.push_back({layer.key, colourOfInk(layer.ink, layer.subtour),
                          isDashed ? LegendEntry::Mark::dashes : LegendEntry::Mark::line});
    }
    route.drawCities(withAlpha(theme().text, 0.7));
    for (const CrossoverPicture::Layer& layer : picture_->layers) {
        if (layer.stroke == CrossoverPicture::Stroke::dashed) ringIfSmall(painter, route, layer.edges, map);
    }
    route.drawNames(cityNames());
    drawLegend(painter, legendRow(size), legend);
}

}  // namespace heuriscope::ui
