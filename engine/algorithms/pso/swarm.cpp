#include "engine/algorithms/pso/swarm.hpp"

#include <algorithm>

#include "engine/core/probe_record.hpp"

namespace heuriscope {
namespace {

constexpr NameTable<std::vector<double> Swarm::Particle::*, 3> kParticleRows{
    {{"swarm positions", &Swarm::Particle::position},
     {"swarm velocities", &Swarm::Particle::velocity},
     {"swarm bests", &Swarm::Particle::personalBest}}};

std::vector<Swarm::Particle> evenSample(const std::vector<Swarm::Particle>& all, std::size_t mostGenes) {
    const std::size_t kept =
        std::min(all.size(), std::max<std::size_t>(mostGenes / all.front().position.size(), 2));
    std::vector<Swarm::Particle> some(kept);
    for (std::size_t index = 0; index < kept; ++index) some[index] = all[index * all.size() / kept];
    return some;
}

}  // namespace

void Swarm::save(ProbeRecord& record) const {
    const std::vector<Particle> some = evenSample(particles, 1 << 13);
    record.arrays.put("swarm scores", some, &Particle::score);
    record.arrays.put("swarm best scores", some, &Particle::personalBestScore);
    for (const auto& [name, row] : kParticleRows) {
        std::vector<float> values;
        for (const Particle& particle : some)
            values.insert(values.end(), (particle.*row).begin(), (particle.*row).end());
        record.arrays.put(std::string(name), values);
    }
}

std::optional<Swarm> Swarm::load(const ProbeRecord& record, const Problem& problem) {
    if (!record.arrays.has("swarm scores")) return std::nullopt;
    std::vector<Particle> particles(record.arrays.get<double>("swarm scores").size());
    if (particles.empty()) throw Damaged("swarm scores");
    record.arrays.fill("swarm scores", particles, &Particle::score);
    record.arrays.fill("swarm best scores", particles, &Particle::personalBestScore);
    const int genes = problem->dimension();
    for (const auto& [name, row] : kParticleRows) {
        const auto values = record.arrays.get<float>(std::string(name), particles.size() * genes);
        for (auto first = values.begin(); Particle & particle : particles) {
            (particle.*row).assign(first, first + genes);
            first += genes;
        }
    }
    return Swarm{std::move(particles)};
}

Swarm Swarm::merge(const std::vector<const Swarm*>& parts, const ParameterValues& /*parameters*/) {
    Swarm whole;
    for (const Swarm* part : parts)
        std::ranges::move(evenSample(part->particles, (1 << 13) / parts.size()),
                          std::back_inserter(whole.particles));
    return whole;
}

}  // namespace heuriscope
