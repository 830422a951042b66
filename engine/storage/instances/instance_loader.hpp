#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/problems/routing/instance.hpp"

namespace heuriscope {

/// Reads an instance in any supported format and encoding, told apart by content. `file` names it, in errors
/// too. `columns` says what a table's columns are, where its header does not.
Instance parseInstance(std::string bytes, const std::string& file, std::string_view columns = {});

/// Whether decoded text is read as a table, rather than as one of the benchmarks' formats.
bool isTable(std::string_view text);

/// Loads the file at `source` or, if there is none, the bundled or collected instance of that name.
std::shared_ptr<const Instance> loadInstance(const std::string& source, std::string_view columns = {});

/// The instances that ship inside the program, smallest first.
std::vector<Instance> bundledInstances();

/// Its name without the folder and the endings.
std::string instanceNameOf(const std::string& file);

}  // namespace heuriscope
