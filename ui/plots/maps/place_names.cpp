#include "ui/plots/maps/place_names.hpp"

#include <QResource>
#include <map>

namespace heuriscope::ui {

std::vector<std::string> namesOfCities(const Instance& instance) {
    if (!instance.names.empty() || instance.norm != Norm::geo) return instance.names;
    static const auto kPlaces = [] {
        std::map<std::pair<double, double>, std::string> places;
        for (const QByteArray& row : QResource(":/maps/places.csv").uncompressedData().split('\n').mid(1)) {
            if (const QByteArrayList cells = row.split(','); cells.size() == 3)
                places[{cells[0].toDouble(), cells[1].toDouble()}] = cells[2].toStdString();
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

}  // namespace heuriscope::ui
