#include "engine/scripts/script_json.hpp"

#include "engine/scripts/script.hpp"

namespace heuriscope {

void describeScripts(const std::vector<std::string>& names, Json& object) {
    for (const std::string& name : names) {
        if (const Script* script = namesScript(name) ? findScript(name) : nullptr)
            object["scripts"][script->name] = parseJson(script->description);
    }
}

void learnScripts(const JsonField& object) {
    if (const auto scripts = object.find("scripts")) {
        for (const auto& [name, description] : scripts->members()) addScript(name, description);
    }
}

}  // namespace heuriscope
