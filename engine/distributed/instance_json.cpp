#include "engine/distributed/instance_json.hpp"

#include "engine/storage/runs/problem_loader.hpp"
#include "engine/storage/runs/schema.hpp"

namespace heuriscope {

Json instanceJson(const Problem& problem) {
    const RoutingProblem* routing = problem.as<RoutingProblem>();
    if (routing == nullptr) return {};
    const Instance& instance = routing->instance();
    Json points = Json::array();
    for (const Point& point : instance.points) points.push_back({point.x, point.y, point.z});
    return {{"name", instance.name},
            {"size", instance.size},
            {"norm", nameIn(kNormNames, instance.norm)},
            {"rounding", nameIn(kRoundingNames, routing->distance().rounding)},
            {"usual_objective", nameIn(kObjectiveNames, routing->objective())},
            {"points", std::move(points)},
            {"weights", instance.weights}};
}

Problem problemFrom(const RunSpec& spec, const JsonField& instance) {
    if (instance.json().is_null()) return loadProblem(spec);
    auto cities = std::make_shared<Instance>();
    cities->name = printable(instance.at("name").get<std::string>());
    cities->size = instance.at("size");
    cities->norm = requireIn(kNormNames, instance.at("norm").get<std::string>(), "norm");
    cities->rounding = requireIn(kRoundingNames, instance.at("rounding").get<std::string>(), "rounding");
    cities->usualObjective =
        requireIn(kObjectiveNames, instance.at("usual_objective").get<std::string>(), "objective");
    for (const JsonField& point : instance.at("points").elements())
        cities->points.push_back({point.at(0), point.at(1), point.at(2)});
    for (const JsonField& weight : instance.at("weights").elements())
        cities->weights.push_back(weight.json().is_null() ? kNoRoad : weight.get<double>());
    if (!isWhole(*cities))
        throw InputError("the instance lacks the points or the weights that its size and norm need");
    return makeProblem(spec, std::move(cities));
}

}  // namespace heuriscope
