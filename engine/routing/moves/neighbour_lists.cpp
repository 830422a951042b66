#include "engine/routing/moves/neighbour_lists.hpp"

#include <algorithm>
#include <numeric>

#include "engine/device/cpu_device.hpp"
#include "engine/routing/moves/amended_neighbours.hpp"
#include "engine/support/system.hpp"

namespace heuriscope {
namespace {

// Showing that a quadrant is empty means looking at every city, so large instances look only nearby.
constexpr int kMostCitiesForFarQuadrants = 5000;
constexpr int kNearby = 24;

/// Half-open, so that a city straight above or beside another is in exactly one. -1 for the same place.
int quadrantOf(const Point& centre, const Point& point) {
    const double dx = point.x - centre.x;
    const double dy = point.y - centre.y;
    if (dx > 0 && dy >= 0) return 0;
    if (dx <= 0 && dy > 0) return 1;
    if (dx < 0 && dy <= 0) return 2;
    return dy < 0 ? 3 : -1;
}

/// In a cluster the nearest cities all lie inside it. The nearest of each quadrant leads out.
std::vector<City> nearestByQuadrant(const RoutingProblem& problem, const CityFinder& finder, City city,
                                    const std::vector<City>& nearby) {
    const std::vector<Point>& points = problem.instance().points;
    std::vector<City> chosen;
    for (int quadrant = 0; quadrant < 4 && !points.empty(); ++quadrant) {
        const auto inside = [&](City other) { return quadrantOf(points[city], points[other]) == quadrant; };
        if (const auto near = std::ranges::find_if(nearby, inside); near != nearby.end()) {
            chosen.push_back(*near);
        } else if (problem.size() <= kMostCitiesForFarQuadrants) {
            std::ranges::copy(finder.nearest(city, 1, inside), std::back_inserter(chosen));
        }
    }
    return chosen;
}

/// Where city 0 is entered at an open route's end, its place says nothing about the edges into it.
class WaysToEnd {
public:
    explicit WaysToEnd(const RoutingProblem& problem) : problem_(problem) {
        if (problem.amendment(kDepot).toDepot < 0) return;
        nearest_.resize(problem.size() - 1);
        std::iota(nearest_.begin(), nearest_.end(), 1);
        std::ranges::stable_sort(nearest_, {}, [&](City city) { return problem.distance()(city, kDepot); });
        nearest_.resize(std::min<std::size_t>(nearest_.size(), kNeighbours));
    }

    /// City 0's likeliest predecessors; or city 0, if it is as likely a successor as those `nearby`.
    [[nodiscard]] std::vector<City> besideEnd(City city, CityFinder::Travel travel,
                                              const std::vector<City>& nearby) const {
        if (nearest_.empty() || (city == kDepot) != (travel == CityFinder::Travel::inward)) return {};
        if (city == kDepot) return nearest_;
        const DistanceRule& distance = problem_.distance();
        const City farthest = nearby[std::min<std::size_t>(nearby.size(), kNeighbours) - 1];
        const double detour = distance(city, kDepot) - distance(nearest_.front(), kDepot);
        return detour <= distance(city, farthest) ? std::vector{kDepot} : std::vector<City>();
    }

private:
    const RoutingProblem& problem_;
    std::vector<City> nearest_;
};

}  // namespace

std::vector<City> findNeighbours(const RoutingProblem& problem, CityFinder::Travel travel,
                                 const std::stop_token& cancel) {
    std::vector<City> all(problem.size());
    std::iota(all.begin(), all.end(), kDepot);
    const CityFinder finder(problem, std::move(all));
    const WaysToEnd ends(problem);
    std::vector<City> lists(static_cast<std::size_t>(problem.size()) * kNeighbours, -1);
    parallelFor(usableCores(), problem.size(), [&](City city) {
        if (cancel.stop_requested()) return;
        const std::vector<City> nearby = finder.nearest(
            city, kNearby, [](City) { return true; }, travel);
        std::vector<City> chosen;
        for (const std::vector<City>& offered :
             {linkedNeighbours(problem, city), ends.besideEnd(city, travel, nearby),
              nearestByQuadrant(problem, finder, city, nearby), nearby}) {
            for (const City other : offered) {
                if (chosen.size() < kNeighbours && std::ranges::count(chosen, other) == 0)
                    chosen.push_back(other);
            }
        }
        std::ranges::stable_sort(chosen, {}, [&](City other) {
            return travel == CityFinder::Travel::outward ? problem.distance()(city, other)
                                                         : problem.distance()(other, city);
        });
        std::ranges::copy(chosen, lists.begin() + std::ptrdiff_t{city} * kNeighbours);
    });
    if (cancel.stop_requested()) throw Cancelled();
    return lists;
}

Neighbours::Neighbours(const RoutingProblem& problem, const std::stop_token& cancel)
    : after(findNeighbours(problem, CityFinder::Travel::outward, cancel)),
      before(problem.isSymmetric() ? after : findNeighbours(problem, CityFinder::Travel::inward, cancel)) {}

NeighbourLists Neighbours::upload(Device& device) const {
    const City* successors = device.upload("upload neighbours", after);
    return {before == after ? successors : device.upload("upload neighbours", before), successors};
}

}  // namespace heuriscope
