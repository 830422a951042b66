// Opening a script runs it. Call these only with a path that the user has given: never with one from a run
// file, a study, the settings or a message.
#pragma once

#include "engine/scripts/script.hpp"

namespace heuriscope {

/// Runs its top level, to learn what it defines. Throws InputError and Cancelled.
const Script& openScript(const std::filesystem::path& file, const std::stop_token& cancel = {});

/// Whether its file now has another text.
bool hasChangedOnDisk(const Script& script);

/// One of those that a ranking compares.
struct FolderEntry {
    std::string label;  ///< Its path within the folder.
    const Script* script = nullptr;
};

/// In natural order: each script of the folder and of its subfolders, each tour of the folder, and each
/// subfolder with only tours. One that is broken is an algorithm whose runs are refused. Scripts that define
/// problems are opened, but are no entries; nor are the `instances`. Throws InputError and Cancelled.
std::vector<FolderEntry> openEntries(const std::filesystem::path& folder,
                                     const std::vector<std::string>& instances = {},
                                     const std::stop_token& cancel = {});

}  // namespace heuriscope
