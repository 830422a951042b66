#include "engine/problems/routing/place_names.hpp"

#include <map>

#include "engine/support/embedded.hpp"

namespace heuriscope {

std::vector<std::string> namesOfCities(const Instance& instance) {
    if (!instance.names.empty() || instance.norm != Norm::geo) return instance.names;
    static const auto kPlaces = [] {
        std::map<std::pair<double, double>, std::string> places;
        for (const std::string_view row : split(embeddedPlaces().front().text, '\n')) {
            const std::vector<std::string_view> cells = split(row, ',');
            if (cells.size() == 3 && parseReal(cells[0]))
                places[{parseReal(cells[0]).value(), parseReal(cells[1]).value()}] = cells[2];
        }
        return places;
    }();
    std::vector<std::string> names;
    std::size_t known = 0;
    for (const Point& point : instance.points) {
        const auto place = kPlaces.find({point.x, point.y});
        names.push_back(place != kPlaces.end() ? place->second : "");
        if (place != kPlaces.end()) ++known;
    }
    // A few matches in another instance are chance.
    return 2 * known > names.size() ? names : std::vector<std::string>();
}

}  // namespace heuriscope
