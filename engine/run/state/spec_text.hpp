// A spec as one line of JSON, for code that needs no JSON of its own.
#pragma once

#include "engine/run/state/run_spec.hpp"

namespace heuriscope {

std::string specText(const RunSpec& spec);
/// Throws InputError.
RunSpec parseSpec(std::string_view text);

}  // namespace heuriscope
