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

StateArchive toArchive(Order order) {
    StateArchive archive;
    Json notes{{"kind", order.kind},
               {"iterations", order.iterations},
               {"parameters", toJson(order.parameters)},
               {"probes", order.probes}};
    if (order.kind == Order::Kind::open) notes["spec"] = toJson(order.spec);
    if (order.migrant) {
        notes["migrant"] = order.migrant->cost;
        archive.put("tour", order.migrant->tour);
        archive.put("genes", order.migrant->genes);
    }
    archive.nest("checkpoint: ", std::move(order.checkpoint));
    archive.parts["notes"] = Json::to_cbor(notes);
    return archive;
}

Order orderIn(const StateArchive& archive) {
    const Json notes = notesIn(archive);
    Order order{.kind = notes.at("kind"),
                .parameters = parametersFromJson(notes.at("parameters")),
                .iterations = notes.at("iterations"),
                .checkpoint = archive.nested("checkpoint: "),
                .probes = notes.at("probes").get<ProbeNames>()};
    if (notes.contains("spec")) order.spec = specFromJson(notes["spec"]);
    if (notes.contains("migrant"))
        order.migrant = Migrant{notes["migrant"], archive.get<City>("tour"), archive.get<double>("genes")};
    return order;
}

StateArchive toArchive(Answer answer) {
    StateArchive archive;
    const Slice& slice = answer.slice;
    Json notes{{"cost", slice.bestCost},
               {"finished", slice.finished},
               {"checkpoint bytes", answer.checkpointBytes},
               {"seconds", answer.seconds},
               {"welcome", answer.migrationSeconds},
               {"devices", Json::array()}};
    if (answer.failure) notes["failure"] = {answer.failure->message, answer.failure->badInput};
    for (const DeviceReport& report : answer.devices)
        notes["devices"].push_back(toJson(report, answer.began));
    archive.parts["rows"] = rawBytes(slice.iterations);
    archive.parts["population rows"] = rawBytes(slice.population);
    archive.put("best", slice.best.tour);
    archive.put("x", slice.best.x);
    archive.put("best genes", slice.genes);
    if (!answer.probes.byName.empty()) {
        ProbeRecord record;
        for (const auto& [name, probe] : answer.probes.byName) probe.type->save(probe.value.get(), record);
        archive.nest("probes: ", std::move(record).toArchive());
    }
    archive.nest("checkpoint: ", std::move(answer.checkpoint));
    archive.parts["notes"] = Json::to_cbor(notes);
    return archive;
}

Answer answerIn(const StateArchive& archive, const Problem& problem, Clock::time_point sent) {
    const Json notes = notesIn(archive);
    Answer answer{.slice = {archive.get<IterationStats>("rows"),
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
                  .migrationSeconds = notes.at("welcome")};
    if (notes.contains("failure")) answer.failure = Failure{notes["failure"].at(0), notes["failure"].at(1)};
    for (const Json& report : notes.at("devices")) answer.devices.push_back(reportFromJson(report, sent));
    if (archive.has("probes: notes"))
        answer.probes = probesIn(ProbeRecord::from(archive.nested("probes: ")), problem);
    return answer;
}

}  // namespace heuriscope
