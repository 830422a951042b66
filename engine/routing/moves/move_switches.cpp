#include "engine/routing/moves/move_switches.hpp"

#include <algorithm>

namespace heuriscope {
namespace {

std::string keyOf(std::string_view neighbourhood) {
    std::string key(neighbourhood);
    std::ranges::replace(key, ' ', '-');
    return key;
}

}  // namespace

std::vector<Parameter> withMoveSwitches(std::vector<Parameter> parameters) {
    for (const auto& [name, neighbourhood] : kNeighbourhoodNames) {
        Parameter toggle = live(choiceParameter(keyOf(name), std::string(name),
                                                "Whether the descent tries " + std::string(name) + " moves.",
                                                {"on", "off"}, "on"));
        toggle.isSwitch = true;
        parameters.push_back(std::move(toggle));
    }
    return parameters;
}

NeighbourhoodSet movesSwitchedOn(const ParameterValues& parameters) {
    NeighbourhoodSet moves{0};
    for (const auto& [name, neighbourhood] : kNeighbourhoodNames) {
        if (parameters.get<std::string>(keyOf(name)) == "on")
            moves = moves.with(NeighbourhoodSet::only(neighbourhood));
    }
    if (moves.isEmpty()) throw InputError("at least one neighbourhood must be on");
    return moves;
}

}  // namespace heuriscope
