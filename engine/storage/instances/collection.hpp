// The instances on this computer: benchmarks that were fetched, and those in the user's own folders.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace heuriscope {

struct BenchmarkFile {
    std::string name;  ///< Under the benchmarks' folder, such as tsplib/a280.tsp.
    std::size_t bytes = 0;
    std::string sha256;
    std::string address;      ///< REPOSITORY/COMMIT/PATH.
    std::string member = {};  ///< If that is a zip archive, its path inside.
};

/// All that can be fetched.
std::vector<BenchmarkFile> benchmarkFiles();
std::filesystem::path benchmarkFolder();

std::vector<std::filesystem::path> userFolders();
/// Throws InputError.
void setUserFolders(const std::vector<std::filesystem::path>& folders);

/// Each file with an instance's ending, in the user's folders and then among the benchmarks.
std::vector<std::filesystem::path> collectedFiles();

}  // namespace heuriscope
