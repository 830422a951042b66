#pragma once

#include <filesystem>

#include "engine/run/state/run_spec.hpp"

namespace heuriscope {

/// As loadInstance, but a run file gives its instance too.
std::shared_ptr<const Instance> loadCities(const std::string& source, std::string_view columns = {});

/// With its text, which is read unless it has been. A relative path is from `folder`. Throws InputError.
DataFile withTextRead(DataFile data, const std::filesystem::path& folder = {});

/// The function or the routes that the spec names, read from a file if need be. Throws InputError.
Problem loadProblem(const RunSpec& spec);

/// Loads each problem once, for specs that differ in no more of it than its ProblemChoice.
struct ProblemCache {
    std::map<ProblemChoice, Problem> loaded;

    Problem operator()(const RunSpec& spec) {
        const ProblemChoice key = problemChoiceOf(spec);
        if (!loaded.contains(key)) loaded.emplace(key, loadProblem(spec));
        return loaded.at(key);
    }
};

}  // namespace heuriscope
