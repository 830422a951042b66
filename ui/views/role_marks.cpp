#include "ui/views/role_marks.hpp"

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

std::vector<LegendEntry> legendOf(const PopulationSample& portrait) {
    std::vector<LegendEntry> entries;
    for (const Role role : kBackToFront) {
        if (std::ranges::count(portrait.members, role, &PopulationSample::Member::role) > 0)
            entries.insert(entries.begin(), legendOf(role));
    }
    return entries;
}

void drawMembers(QPainter& painter, const PopulationSample& portrait, const QPolygonF& places,
                 const QRectF& visible) {
    const double radius = (places.size() > 300 ? 2 : 2.7) * std::sqrt(theme().lineScale);
    for (const Role role : kBackToFront) {
        const LegendEntry look = legendOf(role);
        for (int at = 0; at < places.size(); ++at) {
            if (portrait.members[at].role == role && visible.contains(places[at]))
                drawPointMark(painter, places[at], radius, look);
        }
    }
}

}  // namespace heuriscope::ui
