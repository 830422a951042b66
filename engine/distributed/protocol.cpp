#include "engine/distributed/protocol.hpp"

#include <algorithm>

#include "engine/algorithms/registry.hpp"
#include "engine/run/state/cost_json.hpp"
#include "engine/run/state/frame_archive.hpp"
#include "engine/run/state/proven_gap.hpp"
#include "engine/storage/packing.hpp"
#include "engine/storage/runs/problem_loader.hpp"
#include "engine/storage/runs/schema.hpp"
#include "engine/support/base64.hpp"

namespace heuriscope {
namespace {

Json toJson(const CurvePoint& point) {
    Json json{point.iteration, point.evaluations, point.seconds, point.best,
              point.lowest,    point.mean,        point.highest};
    const auto& [diversity, islands, lowest] = point.population;
    if (islands == 0) return json;
    json.push_back(diversity);
    json.push_back(islands);
    for (int island = 0; islands > 1 && island < std::min(islands, kMostIslandCurves); ++island)
        json.push_back(lowest[island]);
    return json;
}

/// JSON writes null for what is not finite.
template <class Real>
Real realOrNan(const JsonField& json) {
    return json.json().is_null() ? NAN : json.get<Real>();
}

CurvePoint pointFrom(const JsonField& json) {
    constexpr std::size_t kFirstIsland = 9;
    CurvePoint point{json.at(0), json.at(1), json.at(2),
                     json.at(3), json.at(4), realOrNan<double>(json.at(5)),
                     json.at(6)};
    const std::size_t size = json.json().size();
    if (size < kFirstIsland) return point;
    point.population = {realOrNan<float>(json.at(7)), json.at(8)};
    for (std::size_t at = kFirstIsland; at < std::min(size, kFirstIsland + kMostIslandCurves); ++at)
        point.population.islandLowest[at - kFirstIsland] = realOrNan<float>(json.at(at));
    return point;
}

}  // namespace

Json parseMessage(std::string_view line) {
    Json json = parseJson(line);
    if (!json.is_object()) throw InputError(inQuotes(line) + " is not a JSON object");
    return json;
}

Json instanceJson(const Problem& problem) {
    const RoutingProblem* routing = problem.as<RoutingProblem>();
    if (routing == nullptr) return {};
    const Instance& instance = routing->instance();
    Json points = Json::array();
    for (const Point& point : instance.points) points.push_back({point.x, point.y, point.z});
    Json json{{"name", instance.name},
              {"size", instance.size},
              {"norm", nameIn(kNormNames, instance.norm)},
              {"rounding", nameIn(kRoundingNames, routing->distance().rounding)},
              {"usual_objective", nameIn(kObjectiveNames, routing->objective())},
              {"points", std::move(points)},
              {"weights", instance.weights}};
    if (routing->hasFixedEdges()) json["fixed_edges"] = instance.fixedEdges;
    // The spec may name these two, and names are not sent.
    json["depot"] = routing->depot();
    if (const std::optional<City> end = routing->end()) json["end"] = *end;
    return json;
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
    for (const JsonField& edge : instance.elementsAt("fixed_edges"))
        cities->fixedEdges.emplace_back(edge.at(0).get<City>(), edge.at(1).get<City>());
    if (!cities->fixedEdges.empty() && !isWhole(*cities))
        throw InputError("each fixed edge must join two of the instance's cities");
    RunSpec numbered = spec;
    for (const auto& [key, city] : {std::pair{"depot", &numbered.depot}, {"end", &numbered.end}}) {
        if (const auto index = optionalAt<City>(instance, key))
            *city = std::to_string(std::int64_t{*index} + 1);
    }
    return makeProblem(numbered, std::move(cities));
}

Json interestJson(const ProbeNames& probes) {
    Json json = Json::object();
    for (const std::string& name : probes) json[name] = true;
    return json;
}

ProbeNames interestFromJson(const JsonField& json) {
    ProbeNames probes;
    for (const ProbeType* type : probeTypes()) {
        if (json.value(type->name, false)) probes.insert(type->name);
    }
    return probes;
}

Json FrameEncoder::encode(const Snapshot& snapshot) {
    Json json{
        {"iterations", snapshot.iterations},
        {"evaluations", snapshot.evaluations},
        {"seconds", snapshot.seconds},
        {"setup_seconds", snapshot.setupSeconds},
        {"cost", numberOf(snapshot.bestCost)},
        {"lower_bound", numberOf(lowerBoundOf(snapshot))},
        {"stop_reason", snapshot.stopReason ? Json(nameIn(kStopReasonNames, *snapshot.stopReason)) : Json()}};
    if (spec_ != snapshot.spec) json["spec"] = toJson(spec_.emplace(snapshot.spec));
    if (!snapshot.best.tour.empty()) json["tour"] = snapshot.best.tour;
    if (!snapshot.best.x.empty()) json["x"] = snapshot.best.x;
    Json& curve = json["curve"] = Json::array();
    for (const CurvePoint& point : snapshot.curve.points()) {
        if (point.iteration <= curveEnd_) continue;
        curve.push_back(toJson(point));
        curveEnd_ = point.iteration;
    }
    json["views"] = toBase64(packed(viewsOf(snapshot)));
    return json;
}

Snapshot FrameDecoder::decode(const JsonField& json) {
    if (json.find("spec") || !spec_) takeSpec(json.at("spec"));
    extendCurve(json.at("curve"));
    Snapshot snapshot;
    snapshot.spec = *spec_;
    snapshot.curve = curve_;
    snapshot.iterations = json.at("iterations");
    snapshot.evaluations = json.at("evaluations");
    snapshot.seconds = json.at("seconds");
    snapshot.setupSeconds = json.at("setup_seconds");
    if (snapshot.iterations < 0 || snapshot.seconds < 0) throw Damaged("a frame's place in the run");
    if (const auto reason = optionalAt<std::string>(json, "stop_reason"))
        snapshot.stopReason = requireIn(kStopReasonNames, *reason, "stop reason");
    if (problem_.as<RoutingProblem>() != nullptr) snapshot.best.tour = json.at("tour").get<Tour>();
    if (problem_.as<RoutingProblem>() == nullptr) snapshot.best.x = json.value("x", snapshot.best.x);
    adoptSolution(problem_, snapshot);
    restoreViews(unpacked(fromBase64(json.at("views").get<std::string>())), problem_, snapshot);
    return snapshot;
}

void FrameDecoder::takeSpec(const JsonField& json) {
    RunSpec spec = completed(specFromJson(json));
    if (spec.leavesAlgorithmOpen()) throw Damaged("the run's algorithm");
    validateStart(spec, problem_);
    spec_ = std::move(spec);
}

void FrameDecoder::extendCurve(const JsonField& points) {
    for (const JsonField& noted : points.elements()) {
        const CurvePoint point = pointFrom(noted);
        if (point.iteration <= (curve_.points().empty() ? 0 : curve_.points().back().iteration))
            throw Damaged("the curve");
        curve_.append(point);
    }
}

}  // namespace heuriscope
