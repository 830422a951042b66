#pragma once

#include "engine/algorithms/pso/swarm.hpp"
#include "ui/theme/theme.hpp"
#include "ui/watch/populations/landscape_overlay.hpp"

namespace heuriscope::ui {

/// An arrow from each particle along its velocity, and a mark at its personal best.
inline LandscapeOverlay::Legend drawSwarm(const Swarm& swarm, const LandscapeCanvas& canvas) {
    constexpr double kHeadLength = 6;
    constexpr double kHeadDegrees = 25;
    const LegendEntry velocity{"Velocity", theme().text, LegendEntry::Mark::line};
    const LegendEntry personalBest{"Personal best", theme().good, LegendEntry::Mark::ring};
    QPainter& painter = canvas.painter;
    painter.save();
    painter.setClipRect(canvas.axes.plot(), Qt::IntersectClip);
    QList<QLineF> strokes;
    for (const Swarm::Particle& particle : swarm.particles) {
        const QPointF best = canvas.pixelOf(particle.personalBest, particle.personalBestScore);
        if (canvas.axes.holds(best)) drawPointMark(painter, best, 3.1, personalBest);

        std::vector<double> ahead = particle.position;
        for (const int variable : {canvas.across, canvas.up})
            ahead[variable] = particle.position[variable] + particle.velocity[variable];
        QLineF shaft(canvas.pixelOf(particle.position, particle.score),
                     canvas.pixelOf(ahead, particle.score));
        if (!canvas.axes.holds(shaft.p1()) || !std::isfinite(shaft.length()) || shaft.length() < kHeadLength)
            continue;
        // Zoomed in, it could be longer than a painter can draw.
        shaft.setLength(std::min(shaft.length(), canvas.axes.plot().width() + canvas.axes.plot().height()));
        strokes << shaft;
        for (const double turn : {180 - kHeadDegrees, 180 + kHeadDegrees})
            strokes << QLineF::fromPolar(kHeadLength, shaft.angle() + turn).translated(shaft.p2());
    }
    QColor ink = velocity.colour;
    ink.setAlphaF(swarm.particles.size() > 100 ? 0.3F : 0.75F);
    painter.setPen(QPen(ink, theme().lineScale));
    painter.drawLines(strokes);
    painter.restore();
    return {velocity, personalBest};
}

}  // namespace heuriscope::ui
