// The public benchmark files, which are not part of the project. HEURISCOPE_DATA names their folder.
#pragma once

#include <QString>
#include <filesystem>

#include "engine/routing/moves/cost_model.hpp"

namespace heuriscope::test {

inline constexpr const char* kNoData = "the benchmark files are absent; set HEURISCOPE_DATA to their folder";

std::filesystem::path dataFolder();
bool hasData();
std::shared_ptr<const Instance> loadPublished(const std::string& name);

struct PublishedTour {
    RoutingProblem problem;
    Tour tour;
    Cost value;
};

/// TSPLIB's optimal tours, then the latency witnesses.
std::vector<PublishedTour> publishedTours();

/// The tour's cost as a search on this device starts with it.
Cost costOnDevice(const RoutingProblem& problem, const Tour& tour, MetricKind metric, Device& device);

/// Names the first published tour that some metric gets wrong on this device; empty if there is none.
QString firstMismatch(const DeviceInfo& info);

}  // namespace heuriscope::test
