#include "engine/cluster/island_wire.hpp"

#include <utility>

#include "engine/run/recording/frame_parcel.hpp"
#include "engine/run/usage_json.hpp"

namespace heuriscope {
namespace {

/// Both ends are the same program, so plain structs can go as they lie in memory.
template <class Row>
Bytes rawBytes(const std::vector<Row>& rows) {
    static_assert(std::is_trivially_copyable_v<Row>);
    const auto* first = reinterpret_cast<const std::uint8_t*>(rows.data());
    return {first, first + rows.size() * sizeof(Row)};
}

Json notesIn(const Parcel& parcel) {
    return Json::from_cbor(parcel.get<std::uint8_t>("notes"));
}

}  // namespace

Bytes flattened(const Parcel& parcel) {
    Bytes flat;
    const auto append = [&flat](const auto& piece) {
        const Bytes length = bytesOf(std::vector<std::uint64_t>{piece.size()});
        flat.insert(flat.end(), length.begin(), length.end());
        flat.insert(flat.end(), piece.begin(), piece.end());
    };
    for (const auto& [name, bytes] : parcel.parts) {
        append(name);
        append(bytes);
    }
    return flat;
}

Parcel unflattened(std::span<const std::uint8_t> bytes) {
    const auto take = [&bytes](std::uint64_t count) {
        if (count > bytes.size()) throw Damaged("a message between ranks");
        return std::exchange(bytes, bytes.subspan(count)).first(count);
    };
    const auto next = [&] { return take(numbersIn<std::uint64_t>(take(sizeof(std::uint64_t))).front()); };
    Parcel parcel;
    while (!bytes.empty()) {
        const auto name = next();
        const auto part = next();
        parcel.parts[{name.begin(), name.end()}].assign(part.begin(), part.end());
    }
    return parcel;
}

Parcel toParcel(Order order) {
    Parcel parcel;
    Json notes{
        {"kind", order.kind}, {"iterations", order.iterations}, {"parameters", toJson(order.parameters)}};
    if (order.kind == Order::Kind::open) notes["spec"] = toJson(order.spec);
    if (order.migrant) {
        notes["migrant"] = order.migrant->cost;
        parcel.put("tour", order.migrant->tour);
        parcel.put("genes", order.migrant->genes);
    }
    parcel.nest("checkpoint: ", std::move(order.checkpoint));
    parcel.parts["notes"] = Json::to_cbor(notes);
    return parcel;
}

Order orderIn(const Parcel& parcel) {
    const Json notes = notesIn(parcel);
    Order order{.kind = notes.at("kind"),
                .parameters = parametersFromJson(notes.at("parameters")),
                .iterations = notes.at("iterations"),
                .checkpoint = parcel.nested("checkpoint: ")};
    if (notes.contains("spec")) order.spec = specFromJson(notes["spec"]);
    if (notes.contains("migrant"))
        order.migrant = Migrant{notes["migrant"], parcel.get<City>("tour"), parcel.get<double>("genes")};
    return order;
}

Parcel toParcel(Answer answer) {
    Parcel parcel;
    const Slice& slice = answer.slice;
    Json notes{{"cost", slice.bestCost},
               {"finished", slice.finished},
               {"checkpoint bytes", answer.checkpointBytes},
               {"seconds", answer.seconds},
               {"welcome", answer.welcomeSeconds},
               {"devices", Json::array()}};
    if (answer.failure) notes["failure"] = {answer.failure->message, answer.failure->badInput};
    for (const DeviceReport& report : answer.devices)
        notes["devices"].push_back(toJson(report, answer.began));
    parcel.parts["rows"] = rawBytes(slice.iterations);
    parcel.parts["population rows"] = rawBytes(slice.population);
    parcel.put("best", slice.best);
    parcel.put("x", slice.x);
    parcel.put("best genes", slice.genes);
    if (answer.portrait) putPortrait(*answer.portrait, parcel);
    parcel.nest("checkpoint: ", std::move(answer.checkpoint));
    parcel.parts["notes"] = Json::to_cbor(notes);
    return parcel;
}

Answer answerIn(const Parcel& parcel, const Problem& problem, Clock::time_point sent) {
    const Json notes = notesIn(parcel);
    Answer answer{.slice = {parcel.get<IterationStats>("rows"),
                            notes.at("cost"),
                            parcel.get<City>("best"),
                            {},
                            notes.at("finished"),
                            parcel.get<double>("x"),
                            parcel.get<PopulationStats>("population rows"),
                            parcel.get<double>("best genes")},
                  .checkpointBytes = notes.at("checkpoint bytes"),
                  .checkpoint = parcel.nested("checkpoint: "),
                  .began = sent,
                  .seconds = notes.at("seconds"),
                  .welcomeSeconds = notes.at("welcome")};
    if (notes.contains("failure")) answer.failure = Failure{notes["failure"].at(0), notes["failure"].at(1)};
    for (const Json& report : notes.at("devices")) answer.devices.push_back(reportFromJson(report, sent));
    if (parcel.has("genes")) answer.portrait = std::make_shared<const Portrait>(portraitIn(parcel, problem));
    return answer;
}

}  // namespace heuriscope
