#include "engine/distributed/worker_wire.hpp"

#include <utility>

#include "engine/core/probe_record.hpp"
#include "engine/run/state/frame_archive.hpp"
#include "engine/run/state/usage_json.hpp"

namespace heuriscope {
namespace {

/// Both ends are the same program, so plain structs can go as they lie in memory.
template <class Row>
Bytes rawBytes(const std::vector<Row>& rows) {
    static_assert(std::is_trivially_copyable_v<Row>);
    const auto* first = reinterpret_cast<const std::uint8_t*>(rows.data());
    return {first, first + rows.size() * sizeof(Row)};
}

Json notesIn(const StateArchive& archive) {
    return Json::from_cbor(archive.get<std::uint8_t>("notes"));
}

}  // namespace

Bytes flattened(const StateArchive& archive) {
    Bytes flat;
    const auto append = [&flat](const auto& piece) {
        const Bytes length = bytesOf(std::vector<std::uint64_t>{piece.size()});
        flat.insert(flat.end(), length.begin(), length.end());
        flat.insert(flat.end(), piece.begin(), piece.end());
    };
    for (const auto& [name, bytes] : archive.parts) {
        append(name);
        append(bytes);
    }
    return flat;
}

StateArchive unflattened(std::span<const std::uint8_t> bytes) {
    const auto take = [&bytes](std::uint64_t count) {
        if (count > bytes.size()) throw Damaged("a message between ranks");
        return std::exchange(bytes, bytes.subspan(count)).first(count);
    };
    const auto next = [&] { return take(numbersIn<std::uint64_t>(take(sizeof(std::uint64_t))).front()); };
    StateArchive archive;
    while (!bytes.empty()) {
        const auto name = next();
        const auto part = next();
        archive.parts[{name.begin(), name.end()}].assign(part.begin(), part.end());
    }
    return archive;
}

StateArchive toArchive(WorkerRequest request) {
    StateArchive archive;
    Json notes{{"kind", request.kind},
               {"iterations", request.iterations},
               {"parameters", toJson(request.parameters)},
               {"probes", request.probes}};
    if (request.kind == WorkerRequest::Kind::open) notes["spec"] = toJson(request.spec);
    if (request.migrant) {
        notes["migrant"] = request.migrant->cost;
        archive.put("tour", request.migrant->tour);
        archive.put("genes", request.migrant->genes);
    }
    archive.nest("checkpoint: ", std::move(request.checkpoint));
    archive.parts["notes"] = Json::to_cbor(notes);
    return archive;
}

WorkerRequest requestIn(const StateArchive& archive) {
    const Json notes = notesIn(archive);
    WorkerRequest request{.kind = notes.at("kind"),
                          .parameters = parametersFromJson(notes.at("parameters")),
                          .iterations = notes.at("iterations"),
                          .checkpoint = archive.nested("checkpoint: "),
                          .probes = notes.at("probes").get<ProbeNames>()};
    if (notes.contains("spec")) request.spec = specFromJson(notes["spec"]);
    if (notes.contains("migrant"))
        request.migrant = Migrant{notes["migrant"], archive.get<City>("tour"), archive.get<double>("genes")};
    return request;
}

StateArchive toArchive(WorkerReply reply) {
    StateArchive archive;
    const Slice& slice = reply.slice;
    Json notes{{"cost", slice.bestCost},
               {"finished", slice.finished},
               {"checkpoint bytes", reply.checkpointBytes},
               {"seconds", reply.seconds},
               {"migration", reply.migrationSeconds},
               {"devices", Json::array()}};
    if (reply.failure) notes["failure"] = {reply.failure->message, reply.failure->badInput};
    for (const DeviceReport& report : reply.devices) notes["devices"].push_back(toJson(report, reply.began));
    archive.parts["rows"] = rawBytes(slice.iterations);
    archive.parts["population rows"] = rawBytes(slice.population);
    archive.put("best", slice.best.tour);
    archive.put("x", slice.best.x);
    archive.put("best genes", slice.genes);
    if (!reply.probes.byName.empty()) {
        ProbeRecord record;
        for (const auto& [name, probe] : reply.probes.byName) probe.type->save(probe.value.get(), record);
        archive.nest("probes: ", std::move(record).toArchive());
    }
    archive.nest("checkpoint: ", std::move(reply.checkpoint));
    archive.parts["notes"] = Json::to_cbor(notes);
    return archive;
}

WorkerReply replyIn(const StateArchive& archive, const Problem& problem, Clock::time_point sent) {
    const Json notes = notesIn(archive);
    WorkerReply reply{.slice = {archive.get<IterationStats>("rows"),
                                notes.at("cost"),
                                {archive.get<City>("best"), archive.get<double>("x")},
                                {},
                                notes.at("finished"),
                                archive.get<PopulationStats>("population rows"),
                                archive.get<double>("best genes")},
                      .checkpointBytes = notes.at("checkpoint bytes"),
                      .checkpoint = archive.nested("checkpoint: "),
                      .began = sent,
                      .seconds = notes.at("seconds"),
                      .migrationSeconds = notes.at("migration")};
    if (notes.contains("failure")) reply.failure = Failure{notes["failure"].at(0), notes["failure"].at(1)};
    for (const Json& report : notes.at("devices")) reply.devices.push_back(reportFromJson(report, sent));
    if (archive.has("probes: notes"))
        reply.probes = probesIn(ProbeRecord::from(archive.nested("probes: ")), problem);
    return reply;
}

}  // namespace heuriscope
