// Changes to live parameters in the course of a run.
#pragma once

#include "engine/core/parameter.hpp"

namespace heuriscope {

struct Algorithm;

struct Edit {
    std::int64_t iteration = 0;  ///< How many are done when it takes effect.
    std::string name;
    ParameterValue value;

    bool operator==(const Edit&) const = default;
};

/// In order of iteration, with their values parsed. Throws InputError.
std::vector<Edit> checkedEdits(std::vector<Edit> edits, const Algorithm& algorithm);

/// Reads `ITERATION:KEY=VALUE`. Throws InputError.
Edit parseEdit(std::string_view text);
std::string toText(const Edit& edit);

/// The parameters that the `iteration`th iteration ran with. `edits` are in order.
ParameterValues parametersOf(std::int64_t iteration, ParameterValues first, const std::vector<Edit>& edits);

}  // namespace heuriscope
