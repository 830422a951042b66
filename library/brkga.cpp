#include "heuriscope/brkga.hpp"

#include <fmt/core.h>

#include "engine/algorithms/brkga/brkga.hpp"
#include "engine/population/islands/evolution.hpp"
#include "library/user_decoders.hpp"

namespace heuriscope {
namespace {

void requireWithin(std::string_view name, int value, int lowest, int highest) {
    if (value < lowest || value > highest)
        throw std::invalid_argument(
            fmt::format("{} must be from {} to {}, not {}", name, lowest, highest, value));
}

Variation variationFor(const BrkgaOptions& options) {
    ParameterValues given;
    given.set("population", std::int64_t{options.population});
    given.set("islands", std::int64_t{options.islands});
    given.set("elite", options.elite);
    given.set("mutants", options.mutants);
    given.set("bias", options.bias);
    return brkgaVariation(brkgaAlgorithm().complete(given));
}

Individual individualOf(double cost, std::span<const double> keys) {
    return {cost, std::vector<float>(keys.begin(), keys.end())};
}

}  // namespace

struct Brkga::State {
    std::unique_ptr<Device> device;
    std::optional<Evolution> evolution;

    template <class Decoder>
    State(const BrkgaOptions& options, Decoder decoder, const std::string& automaticDevice) {
        requireWithin("keys", options.keys, 1, 1 << 24);
        if (!decoder) throw std::invalid_argument("the decoder is empty");
        try {
            Variation variation = variationFor(options);
            device = openDevice(selectDevice(options.device == "auto" ? automaticDevice : options.device));
            const Evolution::Plan plan{.seed = options.seed,
                                       .islands = options.islands,
                                       .size = options.population,
                                       .bounds = std::vector<Interval>(options.keys),
                                       .inParts = false};
            evolution.emplace(*device, plan, std::move(variation),
                              evaluatorOf(std::move(decoder), *device, options.islands * options.population));
        } catch (const InputError& error) {
            throw std::invalid_argument(error.what());
        }
        evolve(1);
    }

    /// The calling thread may have another GPU selected.
    Evolution& ready() {
        device->select();
        return *evolution;
    }

    void evolve(int generations) {
        constexpr int kMostQueued = 64;
        for (int done = 1; done <= generations; ++done) {
            // One at a time, so that a decoder's exception finds the count right.
            ready().advance(1, 0);
            if (done % kMostQueued == 0 || done == generations) device->takeActivities();
        }
    }
};

Brkga::Brkga(const BrkgaOptions& options, CpuDecoder decoder)
    : state_(std::make_unique<State>(options, std::move(decoder), "cpu")) {}
Brkga::Brkga(const BrkgaOptions& options, GpuDecoder decoder)
    : state_(std::make_unique<State>(options, std::move(decoder), "cuda")) {}
Brkga::Brkga(Brkga&& other) noexcept = default;
Brkga& Brkga::operator=(Brkga&& other) noexcept = default;
Brkga::~Brkga() = default;

void Brkga::evolve(int generations) {
    requireWithin("generations", generations, 0, 2'000'000'000);
    state_->evolve(generations);
}

void Brkga::reset() {
    state_->ready().resetStalled(0);
    state_->evolve(1);
}

void Brkga::exchangeElite(int count) {
    requireWithin("count", count, 1, state_->evolution->population().size / 2);
    state_->ready().exchange(count);
}

Individual Brkga::bestIndividual() const {
    Evolution& evolution = state_->ready();
    const Evolution::Best found = evolution.best();
    Individual best = individualOf(realOfCost(found.cost), evolution.genesOf(found));
    state_->device->takeActivities();
    return best;
}

std::vector<std::vector<Individual>> Brkga::populations() const {
    Evolution& evolution = state_->ready();
    const PopulationSample all = evolution.sample(evolution.population().count());
    std::vector<std::vector<Individual>> islands(evolution.population().islands);
    for (std::size_t at = 0; at < all.members.size(); ++at)
        islands[all.members[at].island].push_back(individualOf(all.members[at].score, all.genesOf(at)));
    return islands;
}

std::string Brkga::device() const {
    return state_->device->info().id();
}

bool Brkga::hasGpu() {
    return !surveyGpus().gpus.empty();
}

}  // namespace heuriscope
