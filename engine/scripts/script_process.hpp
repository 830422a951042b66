#pragma once

#include "engine/scripts/script.hpp"
#include "engine/support/child_process.hpp"
#include "engine/support/json_field.hpp"

namespace heuriscope {

/// Where no time limit would end the wait, a script that is silent this long is taken to hang.
inline constexpr double kLongestScriptSilence = 60;

/// A script, loaded by runner.py in a Python of its own. Whatever goes wrong there is an InputError that
/// names the file, and the line if there is one.
class ScriptProcess {
public:
    /// Returns once its top level has run. Throws Cancelled too.
    ScriptProcess(const ScriptCode& code, std::stop_token cancel);
    ScriptProcess(const ScriptProcess&) = delete;
    ScriptProcess& operator=(const ScriptProcess&) = delete;
    ~ScriptProcess() { child_.kill(); }

    [[nodiscard]] const Json& description() const { return description_; }

    void send(const Json& message);
    /// None if nothing comes in that time.
    std::optional<Json> receive(double seconds);
    /// Fails with "`late` within … s" instead. Throws Cancelled too.
    Json await(double seconds, std::string_view late);

    [[noreturn]] void fail(std::string_view cause, int line = 0) const;

private:
    std::string file_;
    std::stop_token cancel_;
    ChildProcess child_;
    Json description_;
};

}  // namespace heuriscope
