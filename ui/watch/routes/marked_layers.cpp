#include "ui/watch/routes/marked_layers.hpp"

#include "ui/support/format.hpp"
#include "ui/theme/theme.hpp"

namespace heuriscope::ui {
namespace {

/// Where layers share a style, the one that stands for neither the tour nor the latest step is green.
LegendEntry lookOf(const MarkedEdges::Layer& layer, const MarkedEdges& marked) {
    using Style = MarkedEdges::Style;
    const QString label = toQString(layer.label);
    const auto first = std::ranges::find(marked.layers, layer.style, &MarkedEdges::Layer::style);
    const bool isFirst = &*first == &layer;
    const bool isAlone = std::ranges::count(marked.layers, layer.style, &MarkedEdges::Layer::style) == 1;
    switch (layer.style) {
        case Style::route: return {label, theme().accent};
        case Style::background: return {label, theme().faded(isFirst ? theme().muted : theme().good, 0.7)};
        case Style::added: return {label, isFirst && !isAlone ? theme().good : theme().contrast};
        case Style::removed: return {label, theme().text, LegendEntry::Mark::dashes};
        case Style::weighted: break;
    }
    return {label, theme().faded(theme().contrast, 0.55)};
}

void drawMarkedLayer(RoutePainter& route, const MarkedEdges::Layer& layer, const QColor& colour) {
    using Style = MarkedEdges::Style;
    constexpr int kWeights = 12;
    const double usual = route.edgeWidth();
    // A pen has one width, so edges are drawn by classes of weight, the lightest first.
    std::array<std::vector<std::pair<City, City>>, kWeights + 1> classes;
    const bool hasWeights = layer.style == Style::removed || layer.style == Style::weighted;
    for (const auto& [one, other, weight] : layer.edges)
        classes[hasWeights ? std::lround(kWeights * weight) : kWeights].emplace_back(one, other);
    for (int step = 0; step <= kWeights; ++step) {
        const double weight = 1.0 * step / kWeights;
        switch (layer.style) {
            case Style::route: route.drawEdges(classes[step], usual, colour); break;
            case Style::background: route.drawEdges(classes[step], theme().lineScale, colour); break;
            case Style::added: route.drawEdges(classes[step], usual + 1.5, colour); break;
            case Style::removed:
                route.drawEdges(classes[step], 0.8 * usual,
                                theme().faded(colour, std::lerp(0.15, 1.0, weight)), Qt::DashLine);
                break;
            case Style::weighted:
                route.drawEdges(classes[step], std::lerp(0.6, 3.6 * usual, weight),
                                theme().faded(colour, std::lerp(0.45, 1.0, std::sqrt(weight))));
        }
    }
}

}  // namespace

void drawLayers(RoutePainter& route, const MarkedEdges& marked) {
    for (const MarkedEdges::Layer& layer : marked.layers)
        drawMarkedLayer(route, layer, lookOf(layer, marked).colour);
}

std::vector<LegendEntry> legendOf(const MarkedEdges& marked) {
    std::vector<LegendEntry> entries;
    for (const MarkedEdges::Layer& layer : marked.layers) {
        const LegendEntry look = lookOf(layer, marked);
        const auto looksAlike = [&](const MarkedEdges::Layer& other) {
            return other.style == layer.style && lookOf(other, marked).colour == look.colour;
        };
        // One that looks like another is named only while it is there.
        if (!layer.edges.empty() || std::ranges::count_if(marked.layers, looksAlike) == 1)
            entries.push_back(look);
    }
    return entries;
}

}  // namespace heuriscope::ui
