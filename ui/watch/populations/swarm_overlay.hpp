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
    QList<QLineF> strokes;
    for (const Swarm::Particle& particle : swarm.particles) {
        if (const auto best = canvas.placeOf(particle.personalBest, particle.personalBestScore))
            drawPointMark(painter, *best, 3.1, personalBest);

        std::vector<double> ahead = particle.position;
        for (const int variable : {canvas.across, canvas.up})
            ahead[variable] = particle.position[variable] + particle.velocity[variable];
        const auto shaft = canvas.lineOf(particle.position, particle.score, ahead, particle.score);
        if (!shaft || !canvas.placeOf(particle.position, particle.score) || shaft->length() < kHeadLength)
            continue;
        strokes << *shaft;
        if (!canvas.placeOf(ahead, particle.score)) continue;
        for (const double turn : {180 - kHeadDegrees, 180 + kHeadDegrees})
            strokes << QLineF::fromPolar(kHeadLength, shaft->angle() + turn).translated(shaft->p2());
    }
    QColor ink = velocity.colour;
    ink.setAlphaF(swarm.particles.size() > 100 ? 0.3F : 0.75F);
    painter.setPen(QPen(ink, theme().lineScale));
    painter.drawLines(strokes);
    return {velocity, personalBest};
}

}  // namespace heuriscope::ui
