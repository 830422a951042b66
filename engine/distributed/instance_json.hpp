// An instance on its way to another process.
#pragma once

#include "engine/run/state/spec_json.hpp"

namespace heuriscope {

/// Null for a function, which its spec describes.
Json instanceJson(const Problem& problem);

/// With null, whatever the spec names on this computer. Throws InputError.
Problem problemFrom(const RunSpec& spec, const JsonField& instance);

}  // namespace heuriscope
