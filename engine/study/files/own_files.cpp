#include "engine/study/files/own_files.hpp"

#include <sha2.h>

#include <array>
#include <cstdint>

#include "engine/storage/files.hpp"
#include "engine/support/errors.hpp"
#include "engine/support/text.hpp"

namespace heuriscope {
namespace {

namespace fs = std::filesystem;

constexpr const char* kListName = ".heuriscope-files";

/// As sha256sum prints it.
std::string listedLineOf(const std::string& name, std::string_view bytes) {
    std::array<char, SHA256_DIGEST_STRING_LENGTH> digest{};
    SHA256Data(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size(), digest.data());
    return std::string(digest.data()) + "  " + printable(name) + '\n';
}

}  // namespace

OwnFiles::OwnFiles(fs::path folder) : folder_(std::move(folder)) {
    if (std::error_code absent; fs::exists(folder_ / kListName, absent))
        list_ = readOwnFile(folder_ / kListName);
}

bool OwnFiles::isForeign(const std::string& name) const {
    std::error_code absent;
    const fs::file_status status = fs::symlink_status(folder_ / name, absent);
    return fs::exists(status) &&
           (!fs::is_regular_file(status) ||
            list_.find(listedLineOf(name, readOwnFile(folder_ / name))) == std::string::npos);
}

void OwnFiles::requireNotForeign(const std::string& name) const {
    if (isForeign(name))
        throw InputError(
            printable((folder_ / name).string()) +
            ": Heuriscope did not write this file, or it has been changed since, so it will not be "
            "replaced; move it, or choose another place");
}

void OwnFiles::add(const NamedFiles& files) {
    for (const auto& [name, bytes] : files) {
        if (const std::string line = listedLineOf(name, bytes); list_.find(line) == std::string::npos)
            list_ += line;
    }
    writeFile(folder_ / kListName, list_);
}

void OwnFiles::write(const NamedFiles& files) {
    for (const auto& [name, bytes] : files) {
        requireNotReadOnly(folder_ / name);
        std::error_code absent;
        if (!fs::is_regular_file(folder_ / name, absent) || readOwnFile(folder_ / name) != bytes)
            requireNotForeign(name);
    }
    // The list comes first and keeps the earlier hashes, so a kill leaves no file that looks foreign.
    add(files);
    for (const auto& [name, bytes] : files) writeFile(folder_ / name, bytes);
}

}  // namespace heuriscope
