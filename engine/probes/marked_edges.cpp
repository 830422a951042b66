#include "engine/probes/marked_edges.hpp"

#include "engine/core/probe_record.hpp"
#include "engine/problems/routing/routing_problem.hpp"

namespace heuriscope {
namespace {

std::string layerKey(std::size_t layer, const char* part) {
    return "marked " + std::to_string(layer) + " " + part;
}

}  // namespace

std::vector<MarkedEdges::Edge> MarkedEdges::edgesOf(const Tour& tour, const Problem& problem) {
    std::vector<Edge> edges;
    for (std::size_t at = 1; at < tour.size(); ++at) edges.push_back({tour[at - 1], tour[at]});
    if (!edges.empty() && !problem.get<RoutingProblem>().isOpen())
        edges.push_back({tour.back(), tour.front()});
    return edges;
}

void MarkedEdges::save(ProbeRecord& record) const {
    Json described = Json::array();
    for (const Layer& layer : layers) {
        record.arrays.put(layerKey(described.size(), "one"), layer.edges, &Edge::one);
        record.arrays.put(layerKey(described.size(), "other"), layer.edges, &Edge::other);
        record.arrays.put(layerKey(described.size(), "weight"), layer.edges, &Edge::weight);
        described.push_back({{"label", layer.label}, {"style", layer.style}});
    }
    record.notes[kName] = {{"step", step}, {"detail", detail}, {"layers", std::move(described)}};
}

std::optional<MarkedEdges> MarkedEdges::load(const ProbeRecord& record, const Problem& problem) {
    if (!record.notes.contains(kName)) return std::nullopt;
    const auto* routing = problem.as<RoutingProblem>();
    const Json& notes = record.notes.at(kName);
    MarkedEdges loaded{notes.at("step"), notes.at("detail")};
    for (const Json& note : notes.at("layers")) {
        const int style = note.at("style");
        if (routing == nullptr || style < 0 || style > static_cast<int>(Style::weighted))
            throw Damaged(kName);
        const std::size_t index = loaded.layers.size();
        std::vector<Edge> edges(record.arrays.get<City>(layerKey(index, "one")).size());
        record.arrays.fill(layerKey(index, "one"), edges, &Edge::one);
        record.arrays.fill(layerKey(index, "other"), edges, &Edge::other);
        record.arrays.fill(layerKey(index, "weight"), edges, &Edge::weight);
        for (const auto& [one, other, weight] : edges) {
            const bool isShare = weight >= 0 && weight <= 1;
            if (std::min(one, other) < 0 || std::max(one, other) >= routing->size() || !isShare)
                throw Damaged(kName);
        }
        loaded.layers.push_back({note.at("label"), static_cast<Style>(style), std::move(edges)});
    }
    return loaded;
}

}  // namespace heuriscope
