#include "engine/routing/moves/saved_tours.hpp"

namespace heuriscope {

std::vector<City> joined(const std::vector<Tour>& tours) {
    std::vector<City> cities;
    for (const Tour& tour : tours) cities.insert(cities.end(), tour.begin(), tour.end());
    return cities;
}

std::vector<Tour> separated(const std::vector<City>& cities, int size) {
    std::vector<Tour> tours;
    for (auto first = cities.begin(); first != cities.end(); first += size)
        tours.emplace_back(first, first + size);
    return tours;
}

std::vector<Tour> savedCycles(const StateArchive& archive, const std::string& name, int size, int count) {
    std::vector<Tour> tours =
        separated(archive.get<City>(name, static_cast<std::size_t>(size) * count), size);
    for (const Tour& tour : tours) {
        if (!visitsEachOnce(tour, size, tour.front())) throw Damaged(name);
    }
    return tours;
}

std::vector<Tour> savedTours(const StateArchive& archive, const std::string& name, int size, int count) {
    std::vector<Tour> tours = savedCycles(archive, name, size, count);
    for (const Tour& tour : tours) {
        if (tour.front() != kDepot) throw Damaged(name);
    }
    return tours;
}

}  // namespace heuriscope
