#pragma once

#include <functional>
#include <stop_token>

#include "engine/storage/instances/collection.hpp"

namespace heuriscope {

struct FetchProgress {
    std::size_t done = 0;  ///< With those that were here already.
    std::size_t all = 0;
    std::string name;
};

/// Where the files' addresses begin: GitHub, unless HEURISCOPE_MIRROR names another server.
std::string benchmarkServer();

/// Gets each file that the benchmarks' folder lacks, or has in another form, and keeps it only if its SHA-256
/// is right. A file that fails does not stop the others, but a server that cannot be reached does. Then
/// throws std::runtime_error; or Cancelled. Returns how many it got.
int fetchBenchmarks(const std::vector<BenchmarkFile>& files,
                    const std::function<void(const FetchProgress&)>& show, const std::stop_token& cancel);

}  // namespace heuriscope
