#include "engine/run/recording/frame_parcel.hpp"

#include <algorithm>

#include "engine/algorithms/routing/saved_tours.hpp"
#include "engine/run/recording/move_report_json.hpp"
#include "engine/run/usage_json.hpp"

namespace heuriscope {
namespace {

void putSwarm(const Swarm& swarm, Parcel& parcel, Json& notes) {
    std::vector<Cost> costs;
    for (const auto& column : swarm) {
        costs.insert(costs.end(), column->costs.begin(), column->costs.end());
        Json culled = Json::array();
        for (const auto& [search, source] : column->culled) culled.push_back({search, source});
        notes["swarm"].push_back({column->iteration, column->recombined, culled});
    }
    parcel.put("swarm", costs);
}

Swarm swarmIn(const Parcel& parcel, const Json& columns) {
    const auto costs = parcel.get<Cost>("swarm");
    const auto searches = static_cast<int>(costs.size() / std::max<std::size_t>(columns.size(), 1));
    if (searches == 0) throw Damaged("swarm");
    Swarm swarm;
    for (auto first = costs.begin(); const Json& noted : columns) {
        SwarmColumn column{noted.at(0), {first, first + searches}, {}, noted.at(1)};
        first += searches;
        for (const Json& pair : noted.at(2)) {
            const auto [search, source] = pair.get<std::array<int, 2>>();
            if (std::min(search, source) < 0 || std::max(search, source) >= searches) throw Damaged("swarm");
            column.culled.push_back({search, source});
        }
        swarm.push_back(std::make_shared<const SwarmColumn>(std::move(column)));
    }
    return swarm;
}

}  // namespace

void putPortrait(const Portrait& portrait, Parcel& parcel) {
    constexpr std::size_t kMostValues = 1 << 14;
    const std::size_t all = portrait.members.size();
    const std::size_t kept = std::min(all, std::max<std::size_t>(kMostValues / portrait.genes, 2));
    std::vector<Portrait::Member> members;
    std::vector<std::uint8_t> roles;
    std::vector<float> values;
    for (std::size_t index = 0; index < kept; ++index) {
        const std::size_t at = index * all / kept;
        members.push_back(portrait.members[at]);
        roles.push_back(static_cast<std::uint8_t>(portrait.members[at].role));
        for (const double gene : portrait.genesOf(at)) values.push_back(static_cast<float>(gene));
    }
    parcel.putWhole("population", portrait.population);
    parcel.put("islands", members, &Portrait::Member::island);
    parcel.put("scores", members, &Portrait::Member::score);
    parcel.put("roles", roles);
    parcel.put("genes", values);
}

Portrait portraitIn(const Parcel& parcel, const Problem& problem) {
    const RoutingProblem* routing = problem.routing();
    const int genes = routing != nullptr ? routing->size() - 1 : problem.function()->dimension();
    Portrait portrait{static_cast<int>(parcel.whole("population")), genes, {}, {}};
    for (const std::uint8_t role : parcel.get<std::uint8_t>("roles")) {
        if (role >= kRoles) throw Damaged("roles");
        portrait.members.push_back({0, static_cast<Role>(role)});
    }
    if (portrait.members.empty()) throw Damaged("roles");
    parcel.fill("islands", portrait.members, &Portrait::Member::island);
    parcel.fill("scores", portrait.members, &Portrait::Member::score);
    for (const float gene : parcel.get<float>("genes", portrait.members.size() * genes)) {
        if (routing != nullptr && (std::isnan(gene) || gene < 0 || gene > 1)) throw Damaged("genes");
        portrait.values.push_back(gene);
    }
    return portrait;
}

Parcel viewsOf(const Snapshot& snapshot) {
    Parcel parcel;
    Json notes;
    for (const DeviceUsage& usage : snapshot.devices) notes["devices"].push_back(toJson(usage));
    if (snapshot.current != snapshot.best) parcel.put("current", snapshot.current);
    if (snapshot.portrait) putPortrait(*snapshot.portrait, parcel);
    if (!snapshot.swarm.empty()) putSwarm(snapshot.swarm, parcel, notes);
    if (snapshot.moves) {
        notes["moves"] = toJson(*snapshot.moves);
        parcel.put("traced routes", joined({snapshot.moves->trace.start, snapshot.moves->trace.kept}));
    }
    parcel.parts["notes"] = Json::to_cbor(notes);
    return parcel;
}

void adoptSolution(const Problem& problem, Snapshot& snapshot) {
    if (const RoutingProblem* routing = problem.routing()) {
        if (!visitsEachOnce(snapshot.best, routing->size())) throw Damaged("a tour");
    } else if (!snapshot.x.empty() && std::ssize(snapshot.x) != problem.function()->dimension()) {
        throw Damaged("a point");
    }
    snapshot.evaluateBest(problem);
}

void restoreViews(const Parcel& views, const Problem& problem, Snapshot& snapshot) try {
    const Json notes = Json::from_cbor(views.get<std::uint8_t>("notes"));
    for (const Json& device : notes.at("devices")) snapshot.devices.push_back(usageFromJson(device));
    if (snapshot.devices.empty()) throw Damaged("devices");
    if (views.has("genes")) snapshot.portrait = std::make_shared<const Portrait>(portraitIn(views, problem));
    if (problem.routing() == nullptr) return;
    const int size = problem.routing()->size();
    snapshot.current = views.has("current") ? savedTours(views, "current", size).front() : snapshot.best;
    if (notes.contains("swarm")) snapshot.swarm = swarmIn(views, notes["swarm"]);
    if (notes.contains("moves")) {
        const std::vector<Tour> routes = savedTours(views, "traced routes", size, 2);
        snapshot.moves =
            std::make_shared<const MoveReport>(moveReportFrom(notes["moves"], routes[0], routes[1]));
    }
} catch (const Json::exception&) {
    throw Damaged("notes");
}

}  // namespace heuriscope
