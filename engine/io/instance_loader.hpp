#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/problem/instance.hpp"

namespace heuriscope {

/// Reads an instance in any supported format, told apart by content. `file` names it, in errors too.
Instance parseInstance(std::string_view text, const std::string& file);

/// Loads the file at `source` or, if there is none, the bundled instance of that name.
std::shared_ptr<const Instance> loadInstance(const std::string& source);

/// The instances that ship inside the program, smallest first.
std::vector<Instance> bundledInstances();

}  // namespace heuriscope
