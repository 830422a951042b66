#include "engine/storage/instances/collection.hpp"

#include <algorithm>

#include "engine/storage/files.hpp"
#include "engine/support/embedded.hpp"
#include "engine/support/names.hpp"
#include "engine/support/system.hpp"

namespace heuriscope {
namespace {

namespace fs = std::filesystem;

fs::path folderList() {
    return settingsFolder() / "folders.txt";
}

void addFilesIn(const fs::path& folder, std::vector<fs::path>& files) {
    // A home folder that was added by mistake must not hold everything up.
    constexpr int kDeepest = 2;
    constexpr std::array<std::string_view, 9> kEndings{".TSP", ".ATSP",    ".TXT", ".CSV", ".TSV",
                                                       ".GZ",  ".GEOJSON", ".GPX", ".KML"};
    const auto before = std::ssize(files);
    std::error_code error;
    for (fs::recursive_directory_iterator at(folder, fs::directory_options::skip_permission_denied, error),
         end;
         !error && at != end; at.increment(error)) {
        const bool hidden = at->path().filename().string().starts_with('.');
        if (hidden || at.depth() >= kDeepest) at.disable_recursion_pending();
        std::error_code unreadable;
        if (!hidden && at->is_regular_file(unreadable) &&
            std::ranges::count(kEndings, upperCased(at->path().extension().string())) > 0)
            files.push_back(at->path());
    }
    std::sort(files.begin() + before, files.end());
}

}  // namespace

std::vector<BenchmarkFile> benchmarkFiles() {
    enum Column { name, bytes, sha256, address, member };
    std::vector<BenchmarkFile> files;
    const std::vector<std::string_view> lines = split(trimmed(embeddedBenchmarkLists().front().text), '\n');
    for (const std::string_view line : std::span(lines).subspan(1)) {
        const auto row = split(line, ',');
        files.push_back(
            {std::string(row.at(name)), static_cast<std::size_t>(parseInteger(row.at(bytes)).value()),
             std::string(row.at(sha256)), std::string(row.at(address)), std::string(row.at(member))});
    }
    return files;
}

fs::path benchmarkFolder() {
    return dataFolder() / "benchmarks";
}

std::vector<fs::path> userFolders() {
    std::vector<fs::path> folders;
    if (std::error_code absent; !fs::exists(folderList(), absent)) return folders;
    const std::string text = readFile(folderList());
    for (const std::string_view line : split(text, '\n')) {
        if (!line.empty()) folders.emplace_back(line);
    }
    return folders;
}

void setUserFolders(const std::vector<fs::path>& folders) {
    std::string text;
    for (const fs::path& folder : folders) text += folder.string() + '\n';
    makeFolder(settingsFolder());
    writeFile(folderList(), text);
}

std::vector<fs::path> collectedFiles() {
    std::vector<fs::path> files;
    for (const fs::path& folder : userFolders()) addFilesIn(folder, files);
    addFilesIn(benchmarkFolder(), files);
    return files;
}

}  // namespace heuriscope
