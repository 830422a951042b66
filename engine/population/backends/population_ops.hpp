// Light work on a population between its generations. Each is `tasks()` tasks, with a team for each.
#pragma once

#include <variant>

#include "engine/device/cpu_device.hpp"
#include "engine/population/kernel/island_statistics.hpp"

namespace heuriscope {

/// Each island's worst give way to the best of the islands before it on a ring. All must be ranked.
struct SendMigrants {
    static constexpr std::string_view kName = "exchange";

    Population population;
    std::int64_t generation = 0;
    int migrants = 1;  ///< From each sender.
    int senders = 1;  ///< Their migrants fill half an island at most, so that none is read as it is replaced.

    [[nodiscard]] int tasks() const { return population.islands * senders * migrants; }

    template <class Team>
    HS_PORTABLE void operator()(Team team, int task) const {
        const int island = task % population.islands;
        const int arrival = task / population.islands;
        const int sender = (island + population.islands - 1 - arrival / migrants) % population.islands;
        const auto from =
            population.slot(generation, sender, population.orderOf(sender)[arrival % migrants] & kMemberMask);
        const auto to = population.slot(
            generation, island, population.orderOf(island)[population.size - 1 - arrival] & kMemberMask);
        population.copyRow(team, population.row(to), population.row(from));
        if (!team.isLeader()) return;
        population.costs[to] = population.costs[from];
        population.tags[to] = population.tags[from];
    }
};

/// Has the next generation begin at random on islands that have gained nothing in the last `patience`.
struct MarkStalled {
    static constexpr std::string_view kName = "reset";

    Population population;
    IslandStatistics statistics;
    std::int64_t generation = 0;
    std::int64_t patience = 0;

    [[nodiscard]] int tasks() const { return population.islands; }

    template <class Team>
    HS_PORTABLE void operator()(Team team, int island) const {
        if (team.isLeader() && generation - statistics.records[island].gainAt >= patience)
            population.freshAt[island] = generation + 1;
    }
};

/// Where costs came after breeding, puts back the individuals that beat their children.
struct Settle {
    static constexpr std::string_view kName = "select";

    Population population;
    OffspringRange brood;

    [[nodiscard]] int tasks() const { return population.islands * (brood.end - brood.first); }

    template <class Team>
    HS_PORTABLE void operator()(Team team, int task) const {
        const int island = task % population.islands;
        const int member = brood.first + task / population.islands;
        const auto child = population.slot(brood.generation, island, member);
        const auto rival = population.slot(brood.generation + 1, island, member);
        if (population.freshAt[island] == brood.generation ||
            !population.rejects(population.costs[child], population.costs[rival]))
            return;
        population.copyRow(team, population.row(child), population.row(rival));
        team.sync();
        if (!team.isLeader()) return;
        population.costs[child] = population.costs[rival];
        population.tags[child] = population.tags[rival];
        population.tags[child].role = Role::survivor;
    }
};

/// Takes the values that a user's decoder gave to a generation.
struct ImportCosts {
    static constexpr std::string_view kName = "import costs";
    static constexpr int kPerTask = 256;

    Population population;
    std::int64_t generation = 0;
    const double* values = nullptr;

    [[nodiscard]] int tasks() const { return (population.count() + kPerTask - 1) / kPerTask; }

    template <class Team>
    HS_PORTABLE void operator()(Team team, int task) const {
        const auto first = population.slot(generation, 0);
        team.forEach(task * kPerTask, lesser((task + 1) * kPerTask, population.count()), [&](int at) {
            if (population.tags[first + at].role != Role::elite)
                population.costs[first + at] = costOfReal(values[at]);
        });
    }
};

/// Copies individuals from even steps through all islands into a smaller population of one island.
struct SampleIndividuals {
    static constexpr std::string_view kName = "sample";

    Population population;
    std::int64_t generation = 0;
    Population sample;

    [[nodiscard]] int tasks() const { return sample.size; }
    [[nodiscard]] HS_PORTABLE int source(int task) const {
        return static_cast<int>(std::int64_t{task} * population.count() / sample.size);
    }

    template <class Team>
    HS_PORTABLE void operator()(Team team, int task) const {
        const auto from = population.slot(generation, 0, source(task));
        population.copyRow(team, sample.row(task), population.row(from));
        if (!team.isLeader()) return;
        sample.costs[task] = population.costs[from];
        sample.tags[task] = population.tags[from];
    }
};

using PopulationOp = std::variant<SendMigrants, MarkStalled, Settle, ImportCosts, SampleIndividuals>;

void runOnCpu(CpuDevice& device, const PopulationOp& op);
void runOnCuda(Device& device, const PopulationOp& op);

}  // namespace heuriscope
