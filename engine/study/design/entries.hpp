// Scripts in studies. A ranking is a sweep that varies "entry": the scripts and tours of a folder.
#pragma once

#include <filesystem>
#include <stop_token>

#include "engine/study/design/study.hpp"

namespace heuriscope {

inline constexpr const char* kEntryFactor = "entry";
inline constexpr std::size_t kMostEntries = 1000;
inline constexpr int kRankingSeeds = 3;

/// Opens the folder's scripts, and makes them, its tours and the `baselines` all that the study varies.
/// Throws InputError and Cancelled.
Study rankingOver(const std::filesystem::path& folder, Study study,
                  const std::vector<std::string>& baselines = {}, const std::stop_token& cancel = {});

/// Its algorithms and instances, any of which may be a script.
std::vector<std::string> namesUsedBy(const Study& study);

/// With each script's version, so that it goes on as it began. Throws ScriptsNotOpened.
Study withScriptVersions(Study study);

}  // namespace heuriscope
