#include "ui/watch/populations/role_marks.hpp"

#include <algorithm>

#include "ui/theme/theme.hpp"

namespace heuriscope::ui {
namespace {

constexpr std::array kBackToFront{Role::survivor, Role::mutant, Role::offspring, Role::elite};

}  // namespace

LegendEntry legendOf(Role role) {
    using Mark = LegendEntry::Mark;
    switch (role) {
        case Role::elite: return {"Elite", theme().contrast, Mark::square};
        case Role::offspring: return {"Offspring", theme().text, Mark::dot};
        case Role::mutant: return {"Mutant", theme().good, Mark::cross};
        case Role::survivor: break;
    }
    return {"Unchanged", theme().faint, Mark::ring};
}

std::vector<LegendEntry> legendOf(const PopulationSample& sample) {
    std::vector<LegendEntry> entries;
    for (const Role role : kBackToFront) {
        if (std::ranges::count(sample.members, role, &PopulationSample::Member::role) > 0)
            entries.insert(entries.begin(), legendOf(role));
    }
    return entries;
}

void drawMembers(QPainter& painter, const PopulationSample& sample, const QPolygonF& places,
                 const QRectF& visible) {
    const double radius = (places.size() > 300 ? 2 : 2.7) * std::sqrt(theme().lineScale);
    for (const Role role : kBackToFront) {
        const LegendEntry look = legendOf(role);
        for (int at = 0; at < places.size(); ++at) {
            if (sample.members[at].role == role && visible.contains(places[at]))
                drawPointMark(painter, places[at], radius, look);
        }
    }
}

LandscapeOverlay::Legend drawPopulation(const PopulationSample& sample, const LandscapeCanvas& canvas) {
    QPolygonF places;
    for (std::size_t at = 0; at < sample.members.size(); ++at) {
        const QPointF place = canvas.pixelOf(sample.genesOf(at), sample.members[at].score);
        places << (canvas.axes.holds(place) ? place : QPointF(-1, -1));
    }
    drawMembers(canvas.painter, sample, places, canvas.axes.plot().adjusted(-1, -1, 1, 1));
    return legendOf(sample);
}

}  // namespace heuriscope::ui
