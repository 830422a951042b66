// What the landscape view draws of a probe. To add one, write a function such as drawPopulation, and list it
// in landscape_drawing.cpp. The view then asks the engine for that probe.
#pragma once

#include <functional>
#include <span>

#include "engine/core/algorithm.hpp"
#include "ui/plots/annotations.hpp"
#include "ui/plots/clipping.hpp"
#include "ui/plots/plot_axes.hpp"

namespace heuriscope::ui {

struct LandscapeCanvas {
    QPainter& painter;
    const PlotAxes& axes;
    const Algorithm& algorithm;
    int across = 0;  ///< The variable on the horizontal axis.
    int up = 0;      ///< The same as `across` for a function of one variable, whose score is drawn upwards.
    /// Takes a pixel of the flat plot to where it is drawn, which is elsewhere on a surface.
    std::function<QPointF(QPointF)> lift = std::identity();
    double sign = 1;  ///< −1 where scores are the negated values of a function that is maximised.

    /// In the flat plot. It may lie outside the plot, or be NaN: see PlotAxes::holds.
    [[nodiscard]] QPointF pixelOf(std::span<const double> point, double score) const {
        return axes.toPixel({point[across], across == up ? sign * score : point[up]});
    }
    /// Where to draw a point, if it is in view.
    [[nodiscard]] std::optional<QPointF> placeOf(std::span<const double> point, double score) const {
        const QPointF flat = pixelOf(point, score);
        return axes.holds(flat) ? std::optional(lift(flat)) : std::nullopt;
    }
    /// The same for the part of a line that is.
    [[nodiscard]] std::optional<QLineF> lineOf(std::span<const double> from, double fromScore,
                                               std::span<const double> to, double toScore) const {
        const QLineF flat(pixelOf(from, fromScore), pixelOf(to, toScore));
        const auto part = std::isfinite(flat.length()) ? clipped(flat, axes.plot()) : std::nullopt;
        return part ? std::optional(QLineF(lift(part->p1()), lift(part->p2()))) : std::nullopt;
    }
};

struct LandscapeOverlay {
    using Legend = std::vector<LegendEntry>;

    template <class Observation>
    LandscapeOverlay(Legend (*drawOne)(const Observation&, const LandscapeCanvas&))
        : probe(Observation::kName), draw([drawOne](const Probes& probes, const LandscapeCanvas& canvas) {
              const auto observation = probes.find<Observation>();
              return observation ? drawOne(*observation, canvas) : Legend();
          }) {}

    const char* probe;
    /// Gives the legend's entries for what it drew.
    std::function<Legend(const Probes&, const LandscapeCanvas&)> draw;
};

}  // namespace heuriscope::ui
