#include "engine/run/state/frame_archive.hpp"

#include "engine/algorithms/registry.hpp"
#include "engine/core/probe_record.hpp"
#include "engine/run/state/usage_json.hpp"

namespace heuriscope {
namespace {

void noteLowerBound(const LowerBound& bound, Json& notes) {
    for (const CurvePoint& rise : bound.rises)
        notes["lower_bound"]["rises"].push_back({rise.iteration, rise.evaluations, rise.seconds, rise.best});
    if (bound.value()) notes["lower_bound"]["converged"] = bound.hasConverged;
}

LowerBound lowerBoundIn(const Json& notes) {
    constexpr double kAboveAllCosts = 0x1p62;
    LowerBound bound;
    if (!notes.contains("lower_bound")) return bound;
    bound.hasConverged = notes.at("lower_bound").at("converged");
    for (const Json& noted : notes.at("lower_bound").at("rises")) {
        const CurvePoint rise{noted.at(0), noted.at(1), noted.at(2), noted.at(3)};
        const double least = bound.value().value_or(0);
        if (!std::isfinite(rise.seconds + rise.best) || rise.best < least || rise.best > kAboveAllCosts)
            throw Damaged("the lower bound");
        bound.rises.push_back(rise);
    }
    return bound;
}

}  // namespace

StateArchive viewsOf(const Snapshot& snapshot) {
    ProbeRecord record;
    for (const DeviceUsage& usage : snapshot.devices) record.notes["devices"].push_back(toJson(usage));
    noteLowerBound(snapshot.lowerBound, record.notes);
    if (snapshot.current != snapshot.best.tour) record.arrays.put("current", snapshot.current);
    for (const auto& [name, probe] : snapshot.probes.byName) probe.type->save(probe.value.get(), record);
    return std::move(record).toArchive();
}

void adoptSolution(const Problem& problem, Snapshot& snapshot) {
    if (!problem->isValid(snapshot.best)) throw Damaged("a solution");
    if (!isBlackBox(problem)) snapshot.bestCost = problem->evaluate(snapshot.best);
}

Probes probesIn(const ProbeRecord& record, const Problem& problem) {
    Probes probes;
    for (const ProbeType* type : probeTypes()) {
        if (const auto probe = type->load(record, problem)) probes.put(*probe);
    }
    return probes;
}

void restoreViews(const StateArchive& views, const Problem& problem, Snapshot& snapshot) try {
    const ProbeRecord record = ProbeRecord::from(views);
    for (const Json& device : record.notes.at("devices")) snapshot.devices.push_back(usageFromJson(device));
    if (snapshot.devices.empty()) throw Damaged("devices");
    snapshot.current = views.has("current") ? views.get<City>("current") : snapshot.best.tour;
    if (!problem->isValid({snapshot.current, snapshot.best.x})) throw Damaged("current");
    snapshot.lowerBound = lowerBoundIn(record.notes);
    snapshot.probes = probesIn(record, problem);
} catch (const Json::exception&) {
    throw Damaged("notes");
}

}  // namespace heuriscope
