// Users' Python files, as algorithms and problems. A script is known by FILE@VERSION, where the version is a
// hash of its text, so one name always means one search. Files and messages only describe a script. It can
// run only once the user has opened it in this process: see engine/storage/scripts/script_files.hpp.
#pragma once

#include <filesystem>

#include "engine/core/algorithm.hpp"
#include "engine/problems/continuous/bounds.hpp"

namespace heuriscope {

class JsonField;
class RoutingProblem;

/// What only a script that the user has opened has.
struct ScriptCode {
    std::filesystem::path path;  ///< Absolute.
    std::string text = {};
    std::string fault =
        {};  ///< Why an entry of a ranking did not load. Each of its runs is refused with that.
    std::function<Tour(const RoutingProblem&)> readTour = {};  ///< For an entry that has tours instead.
};

struct Script {
    std::string name;         ///< A problem's is its instance, black-box:DIMENSION:FILE@VERSION.
    std::string description;  ///< JSON, as runner.py gives it.
    std::string summary = {};
    std::optional<Algorithm> algorithm = {};  ///< None for a problem.
    std::vector<Interval> bounds = {};        ///< Of a problem.

    std::optional<ScriptCode> code = {};

    /// Throws ScriptsNotOpened.
    [[nodiscard]] const ScriptCode& requireCode() const;
};

class ScriptsNotOpened : public InputError {
public:
    explicit ScriptsNotOpened(std::vector<std::string> lacking);
    std::vector<std::string> names;
};

/// FILE.py, or a name with a version.
bool namesScript(std::string_view name);
/// The name without its version.
std::string fileOfScript(std::string_view name);

/// It lasts as long as the process. Without code, it gives way to any of that name that is known. Throws
/// InputError if the description is wrong.
const Script& addScript(const std::string& name, const JsonField& description,
                        std::optional<ScriptCode> code = {});

/// Without a version, the last that was opened from a path that ends so. Null if there is none.
const Script* findScript(std::string_view name);
/// The same, but throws ScriptsNotOpened.
const Script& requireScript(std::string_view name);
/// The latest version from each file, in the order of their first opening.
std::vector<const Script*> openedScripts();

/// Those of the names that are of scripts which cannot run yet, once each.
std::vector<std::string> unopenedAmong(const std::vector<std::string>& names);
/// Throws ScriptsNotOpened if there are any.
void requireOpened(const std::vector<std::string>& names);

}  // namespace heuriscope
