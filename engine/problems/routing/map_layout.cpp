#include "engine/problems/routing/map_layout.hpp"

#include <algorithm>
#include <numbers>

namespace heuriscope {
namespace {

MapLayout project(Norm norm, const std::vector<Point>& latitudeLongitude) {
    constexpr double kNarrowest = 0.2;
    const Bounds box = boundsOf(latitudeLongitude);
    const double middle = degreesOf(norm, (box.low.x + box.high.x) / 2) * std::numbers::pi / 180;
    const double narrowing = std::max(std::cos(middle), kNarrowest);
    std::vector<Point> points(latitudeLongitude.size());
    std::ranges::transform(latitudeLongitude, points.begin(), [&](const Point& place) {
        return Point{degreesOf(norm, place.y) * narrowing, degreesOf(norm, place.x)};
    });
    return {MapLayout::Kind::geographic, points, 360 * narrowing};
}

/// Places cities so that distances on the page resemble a matrix's.
class MatrixEmbedding {
public:
    explicit MatrixEmbedding(const Instance& instance)
        : instance_(instance), longest_(longestRoad(instance)), points_(instance.size) {}

    std::vector<Point> compute() {
        constexpr double kPairBudget = 5e7;
        placeAlongAxis(&Point::x);
        placeAlongAxis(&Point::y);
        for (City city = 0; city < instance_.size; ++city) {
            // Cities in one spot would never part.
            points_[city].x += kClosest * std::cos(city);
            points_[city].y += kClosest * std::sin(city);
        }
        const double pairs = static_cast<double>(instance_.size) * instance_.size;
        const auto rounds = static_cast<int>(std::min(kPairBudget / pairs, 200.0));
        for (int round = 0; round < rounds && instance_.size > 1; ++round) {
            for (City city = 0; city < instance_.size; ++city) relax(city);
        }
        return points_;
    }

private:
    static constexpr double kClosest = 0.005;

    /// The mean of both directions, as a share of the longest distance.
    [[nodiscard]] double wanted(City a, City b) const {
        const auto size = static_cast<std::size_t>(instance_.size);
        const double sum = std::min(instance_.weights[a * size + b], longest_) +
                           std::min(instance_.weights[b * size + a], longest_);
        return longest_ > 0 ? sum / (2 * longest_) : 0;
    }

    /// The square of the distance that the x axis has not yet accounted for.
    [[nodiscard]] double unexplained(City a, City b) const {
        return std::max(0.0, std::pow(wanted(a, b), 2) - std::pow(points_[a].x - points_[b].x, 2));
    }

    [[nodiscard]] City farthestFrom(City from) const {
        City farthest = from;
        for (City city = 0; city < instance_.size; ++city) {
            if (unexplained(from, city) > unexplained(from, farthest)) farthest = city;
        }
        return farthest;
    }

    /// FastMap (Faloutsos and Lin): project onto the line between two far-apart cities.
    void placeAlongAxis(double Point::*axis) {
        const City one = farthestFrom(kDepot);
        const City other = farthestFrom(one);
        const double span = unexplained(one, other);
        if (span == 0) return;
        std::vector<Point> placed = points_;
        for (City city = 0; city < instance_.size; ++city) {
            placed[city].*axis =
                (unexplained(one, city) + span - unexplained(other, city)) / (2 * std::sqrt(span));
        }
        points_ = std::move(placed);
    }

    /// One step of stress majorisation. Short distances weigh most, as those are the ones routes use.
    void relax(City city) {
        Point sum;
        double weights = 0;
        for (City other = 0; other < instance_.size; ++other) {
            if (other == city) continue;
            const Point& anchor = points_[other];
            const double target = std::max(wanted(city, other), kClosest);
            const double stretch =
                target / std::max(unroundedDistance(Norm::euclidean, points_[city], anchor), 1e-9);
            sum.x += (anchor.x + (points_[city].x - anchor.x) * stretch) / target;
            sum.y += (anchor.y + (points_[city].y - anchor.y) * stretch) / target;
            weights += 1 / target;
        }
        points_[city] = {sum.x / weights, sum.y / weights};
    }

    const Instance& instance_;
    double longest_;
    std::vector<Point> points_;
};

}  // namespace

MapLayout layOut(const Instance& instance) {
    using Kind = MapLayout::Kind;
    if (!instance.displayPoints.empty()) return {Kind::plane, instance.displayPoints};
    if (isGeographic(instance.norm)) return project(instance.norm, instance.points);
    if (instance.norm == Norm::matrix) return {Kind::computed, MatrixEmbedding(instance).compute()};
    const Bounds box = boundsOf(instance.points);
    return {box.low.z < box.high.z ? Kind::flattened : Kind::plane, instance.points};
}

}  // namespace heuriscope
