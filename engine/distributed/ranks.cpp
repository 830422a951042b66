#include "engine/distributed/ranks.hpp"

#include <algorithm>

#include "engine/distributed/protocol.hpp"
#include "engine/distributed/worker_wire.hpp"
#include "engine/run/state/usage_json.hpp"
#include "engine/support/system.hpp"

namespace heuriscope {
namespace {

// A message sets a run up, is a request, or else is empty, which ends the rank.
constexpr const char* kSetUp = "set-up";

class RankLink final : public WorkerLink {
public:
    RankLink(Transport& transport, int rank, Problem problem, std::stop_token cancel)
        : transport_(transport), rank_(rank), problem_(std::move(problem)), cancel_(std::move(cancel)) {}

    void send(WorkerRequest request) override {
        sent_ = Clock::now();
        transport_.send(rank_, flattened(toArchive(std::move(request))));
    }

    WorkerReply receive() override {
        try {
            return replyIn(unflattened(transport_.receive(rank_, cancel_)), problem_, sent_);
        } catch (const DeviceError& error) {
            return {Failure::of(error)};
        }
    }

private:
    Transport& transport_;
    int rank_;
    Problem problem_;
    std::stop_token cancel_;
    Clock::time_point sent_;
};

/// Answers with the device, or with why there is none.
Json join(const Json& setUp, const Transport::Place& place, std::optional<WorkerEndpoint>& endpoint) {
    try {
        const RunSpec spec = specFromJson(setUp.at("spec"));
        endpoint.emplace(problemFrom(spec, setUp.at("instance")), std::stop_token());
        return toJson(deviceOfRank(spec.devices, place));
    } catch (const std::exception& error) {
        return "rank " + std::to_string(place.rank) + " on " + hostName() + ": " + explain(error);
    }
}

}  // namespace

DeviceInfo deviceOfRank(std::string_view request, const Transport::Place& place) {
    const std::vector<std::string_view> listed = split(request, ',');
    const std::string_view own = listed[place.rankOnHost % listed.size()];
    DeviceInfo device = selectDevice(own);
    const bool plain = own.find(':') == std::string_view::npos;
    if (device.backend == Backend::cuda) {
        if (plain) device = surveyGpus().gpus[place.rankOnHost % surveyGpus().gpus.size()];
    } else {
        if (plain) device.units = std::max(1, device.units / place.ranksOnTheseCores);
        device.shared = place.ranksOnTheseCores > 1 && device.units * place.ranksOnTheseCores > usableCores();
    }
    device.host = hostName();
    return device;
}

Ranks::~Ranks() {
    try {
        for (int rank = 1; rank < transport_.place().ranks; ++rank) transport_.send(rank, {});
    } catch (const DeviceError&) {
        return;  // The launcher ends them with this process.
    }
}

std::vector<Worker> Ranks::connect(const RunSpec& spec, const Problem& problem,
                                   const std::stop_token& cancel) {
    std::vector<DeviceInfo> devices{deviceOfRank(spec.devices, transport_.place())};
    const Bytes setUp =
        flattened({{{kSetUp, Json::to_cbor({{"spec", toJson(spec)}, {"instance", instanceJson(problem)}})}}});
    for (int rank = 1; rank < size(); ++rank) transport_.send(rank, setUp);
    std::string refusal;
    for (int rank = 1; rank < size(); ++rank) {
        const Json reply = Json::from_cbor(transport_.receive(rank, cancel));
        if (reply.is_object()) devices.push_back(deviceFromJson(reply));
        if (reply.is_string() && refusal.empty()) refusal = reply;
    }
    if (!refusal.empty()) throw InputError(refusal);
    markSharedCards(devices);
    std::vector<Worker> workers;
    workers.push_back({devices.front(), linkInThisThread(problem, cancel)});
    for (int rank = 1; rank < size(); ++rank)
        workers.push_back({devices[rank], std::make_unique<RankLink>(transport_, rank, problem, cancel)});
    return workers;
}

void serveAsWorker(Transport& transport) {
    std::optional<WorkerEndpoint> endpoint;
    for (Bytes message = transport.receive(0, {}); !message.empty(); message = transport.receive(0, {})) {
        const StateArchive archive = unflattened(message);
        if (archive.has(kSetUp)) {
            transport.send(0, Json::to_cbor(join(Json::from_cbor(archive.parts.at(kSetUp)), transport.place(),
                                                 endpoint)));
        } else {
            transport.send(0, flattened(toArchive(endpoint.value().handle(requestIn(archive)))));
        }
    }
}

}  // namespace heuriscope
