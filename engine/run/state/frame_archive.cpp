#include "engine/run/state/frame_archive.hpp"

#include "engine/algorithms/registry.hpp"
#include "engine/core/probe_record.hpp"
#include "engine/run/state/usage_json.hpp"

namespace heuriscope {

StateArchive viewsOf(const Snapshot& snapshot) {
    ProbeRecord record;
    for (const DeviceUsage& usage : snapshot.devices) record.notes["devices"].push_back(toJson(usage));
    if (snapshot.current != snapshot.best.tour) record.arrays.put("current", snapshot.current);
    for (const auto& [name, probe] : snapshot.probes.byName) probe.type->save(probe.value.get(), record);
    return std::move(record).toArchive();
}

void adoptSolution(const Problem& problem, Snapshot& snapshot) {
    if (!problem->isValid(snapshot.best)) throw Damaged("a solution");
    snapshot.bestCost = problem->evaluate(snapshot.best);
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
    snapshot.probes = probesIn(record, problem);
} catch (const Json::exception&) {
    throw Damaged("notes");
}

}  // namespace heuriscope
