#pragma once

#include <filesystem>

#include "engine/run/engine.hpp"

namespace heuriscope {

/// Where a run is recorded, and what it goes on from.
struct Recording {
    enum class Start { fresh, resume, fork };

    std::filesystem::path path;
    Start start = Start::fresh;
    std::filesystem::path parent = {};  ///< With `forkAt`, the iteration of one of its frames.
    std::int64_t forkAt = 0;
};

/// Unless it is `required`, a fresh recording that cannot be made is only a warning.
SinkOpener recordTo(const Recording& recording, bool required = true);

}  // namespace heuriscope
