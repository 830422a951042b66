// What the views are shown. Plain values, shared and never changed.
#pragma once

#include <memory>

#include "engine/population/population_sample.hpp"
#include "engine/problems/routing/catalogue.hpp"
#include "engine/problems/routing/map_layout.hpp"
#include "engine/routing/probes/move_report.hpp"
#include "engine/routing/probes/search_cost_history.hpp"
#include "engine/run/state/snapshot.hpp"

namespace heuriscope::ui {

/// An instance with all that is slow to work out about it, which is done off the window's thread.
struct LoadedInstance {
    std::string source;
    std::shared_ptr<const Instance> instance = {};  ///< Null for a function.
    MapLayout layout = {};
    std::vector<Reference> references = {};
    bool symmetric = true;
    std::uint64_t lineage = 0;  ///< The same for instances that were drawn from one another.
    std::string columns = {};   ///< As the user picked them, for a table.
    std::string warning = {};   ///< About its own rounding.
    std::string reading = {};   ///< What was read, in one line.
    std::string notices = {};   ///< Other ways to read it.
};

/// The problem that a run is solving.
struct Scene {
    std::shared_ptr<const LoadedInstance> loaded;
    Problem problem;
    std::optional<Reference> reference;
    const Algorithm* algorithm = nullptr;
    bool hasPopulation = false;
    bool hasSearchCosts = false;
    Tour start = {};                              ///< The spec's, to show during set-up.
    std::shared_ptr<const Snapshot> parent = {};  ///< The run that this one was forked from.

    /// For views that show only routes.
    [[nodiscard]] const RoutingProblem& routing() const { return *problem.as<RoutingProblem>(); }
    /// Whether its algorithm has that probe.
    [[nodiscard]] bool offers(const ProbeType& type) const;
    /// What its evaluations are of, such as "Moves".
    [[nodiscard]] std::string evaluated() const;
    [[nodiscard]] bool isLatency() const {
        return problem.as<RoutingProblem>() != nullptr && routing().isLatency();
    }
};

struct Frame {
    std::shared_ptr<const Scene> scene;           ///< Null before the first run.
    std::shared_ptr<const Snapshot> snapshot;     ///< Null while a run is being set up.
    std::shared_ptr<const Snapshot> latest = {};  ///< Only where `snapshot` is an earlier moment of it.

    [[nodiscard]] std::shared_ptr<const MoveReport> moves() const {
        return snapshot ? snapshot->probes.find<MoveReport>() : nullptr;
    }
};

/// How many of a route's edges count. A path does not return to the depot.
inline int countedEdges(const RoutingProblem& problem) {
    return problem.size() - (problem.isOpen() ? 1 : 0);
}

/// Reads the file and lays it out. Throws InputError.
std::shared_ptr<const LoadedInstance> loadForDisplay(const std::string& source,
                                                     const std::string& columns = {});
/// The same for a file's bytes.
std::shared_ptr<const LoadedInstance> parseForDisplay(const std::string& source, std::string bytes,
                                                      const std::string& columns);
/// The same for an instance in hand, which is null for a function.
std::shared_ptr<const LoadedInstance> prepareForDisplay(const std::string& source,
                                                        const std::shared_ptr<const Instance>& instance,
                                                        std::optional<std::uint64_t> lineage = {});

/// Throws InputError if the objective would overflow, or the formula or the first route is wrong.
std::shared_ptr<const Scene> makeScene(const RunSpec& spec, std::shared_ptr<const LoadedInstance> loaded,
                                       std::shared_ptr<const Snapshot> parent = {});

}  // namespace heuriscope::ui
