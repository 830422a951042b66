#include "ui/watch/populations/trails.hpp"

#include "engine/algorithms/pso/swarm.hpp"
#include "engine/population/population_sample.hpp"
#include "engine/storage/runs/run_file.hpp"
#include "ui/plots/landscape.hpp"
#include "ui/theme/theme.hpp"

namespace heuriscope::ui {
namespace {

/// More would hide the population itself.
constexpr std::size_t kMostWithTrails = 200;

void note(Trails::Path& path, const Snapshot& moment) {
    if (moment.best.x.empty()) return;
    path.try_emplace(moment.iterations, Trails::Visit{moment.best.x, scoreOfBest(moment)});
}

}  // namespace

Trails::Path Trails::recordedPath(const std::string& runFile, const Problem& problem,
                                  const Snapshot& latest) {
    // Frames are closest at the start, where the best point moves furthest.
    constexpr std::size_t kMostFrames = 60;
    Path path;
    try {
        const RunFile file(runFile);
        const std::vector<Moment> moments = file.moments();
        for (const Moment& moment : std::span(moments).first(std::min(moments.size(), kMostFrames)))
            note(path, file.frame(problem, moment.iteration, latest));
    } catch (const std::runtime_error&) {
        return {};  // The timeline says why.
    }
    return path;
}

void Trails::follow(const Snapshot& moment) {
    constexpr std::int64_t kMostIterationsBack = 8;
    Path seen;
    note(seen, moment);
    add(std::move(seen));
    recent_[moment.iterations] = moment.probes;
    std::erase_if(recent_, [now = moment.iterations](const auto& entry) {
        return entry.first > now || entry.first < now - kMostIterationsBack;
    });
}

void Trails::add(Path path) {
    constexpr std::size_t kMostVisits = 400;
    path_.merge(path);
    const Visit* last = nullptr;
    for (auto visit = path_.begin(); visit != path_.end();) {
        if (last != nullptr && last->point == visit->second.point) {
            visit = path_.erase(visit);
        } else {
            last = &(visit++)->second;
        }
    }
    // The late steps are the short ones.
    while (path_.size() > kMostVisits) path_.erase(std::prev(path_.end(), 2));
}

LandscapeOverlay::Legend Trails::draw(const LandscapeCanvas& canvas, std::int64_t iteration) const {
    constexpr double kShortestStep = 3;
    LandscapeOverlay::Legend legend;
    if (drawIndividuals(canvas)) legend.push_back({"Trails", withAlpha(theme().text, 0.35)});
    QList<QLineF> steps;
    const Visit* last = nullptr;
    for (const auto& [at, visit] : path_) {
        if (at > iteration) break;
        if (last != nullptr) {
            const auto step = canvas.lineOf(last->point, last->score, visit.point, visit.score);
            if (step && step->length() < kShortestStep) continue;
            if (step) steps << *step;
        }
        last = &visit;
    }
    if (steps.isEmpty()) return legend;
    canvas.painter.setPen(QPen(theme().contrast, 1.3 * theme().lineScale, Qt::SolidLine, Qt::RoundCap));
    canvas.painter.drawLines(steps);
    for (const QLineF& step : steps)
        drawPointMark(canvas.painter, step.p1(), 1.8, {{}, theme().contrast, LegendEntry::Mark::dot});
    legend.insert(legend.begin(), {"Its path", theme().contrast});
    return legend;
}

/// A particle stays itself, so it leaves a line. Other individuals are replaced, and leave fading dots.
bool Trails::drawIndividuals(const LandscapeCanvas& canvas) const {
    bool drew = false;
    for (auto earlier = recent_.begin(); earlier != recent_.end() && std::next(earlier) != recent_.end();
         ++earlier) {
        const auto age = static_cast<double>(recent_.rbegin()->first - earlier->first);
        const QColor ink = withAlpha(theme().text, 0.4 * std::pow(0.8, age));
        const auto from = earlier->second.find<Swarm>();
        const auto to = std::next(earlier)->second.find<Swarm>();
        const auto sample = earlier->second.find<PopulationSample>();
        if (!sample || sample->members.size() > kMostWithTrails) continue;
        drew = true;
        if (!from || !to || from->particles.size() != to->particles.size()) {
            for (std::size_t at = 0; at < sample->members.size(); ++at) {
                if (const auto place = canvas.placeOf(sample->genesOf(at), sample->members[at].score))
                    drawPointMark(canvas.painter, *place, 1.5, {{}, ink, LegendEntry::Mark::dot});
            }
            continue;
        }
        canvas.painter.setPen(QPen(ink, 1));
        for (std::size_t at = 0; at < from->particles.size(); ++at) {
            const Swarm::Particle& then = from->particles[at];
            const Swarm::Particle& next = to->particles[at];
            if (const auto step = canvas.lineOf(then.position, then.score, next.position, next.score))
                canvas.painter.drawLine(*step);
        }
    }
    return drew;
}

}  // namespace heuriscope::ui
