// The subcommands of heuriscope-cli. Each returns an exit status, or throws.
#pragma once

#include <string>

#include "app/cli/earlier_result.hpp"

namespace heuriscope {

class Cluster;

enum class Output { text, json };

/// What `solve` and `resume` have in common.
struct SearchOptions {
    std::string runFile;
    std::string tourOut;
    Output output = Output::text;
    Cluster* cluster = nullptr;
};

struct StudyOptions {
    std::string source;
    std::string folder;
    std::string devices;  ///< Empty for the study's own.
    bool quick = false;
};

struct RankOptions {
    std::string entries;
    std::vector<std::string> instances;
    std::string folder;
    std::optional<int> seeds;
    std::vector<std::string> baselines;
    RunSpec spec;
};

int solveCommand(RunSpec spec, const std::optional<EarlierResult>& earlier, const SearchOptions& options);
/// Of `changes`, the stop rules count if there are any, and the devices unless they are empty.
int resumeCommand(const RunSpec& changes, const SearchOptions& options);
int studyCommand(const StudyOptions& options);
int rankCommand(const RankOptions& options);
/// Each name is an instance or a set; with none it gets all.
int fetchCommand(const std::vector<std::string>& names);
int serveCommand(Cluster* cluster);
int evaluateCommand(const RunSpec& spec, const std::string& tourFile, Output output);
int listCommand(const std::string& topic, Output output);

}  // namespace heuriscope
