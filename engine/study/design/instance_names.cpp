#include "engine/study/design/instance_names.hpp"

#include <algorithm>
#include <set>

#include "engine/problems/continuous/function_name.hpp"
#include "engine/scripts/script.hpp"
#include "engine/storage/instances/instance_loader.hpp"
#include "engine/support/text.hpp"

namespace heuriscope {
namespace {

std::string endOfPath(const std::string& path, std::size_t parts) {
    std::size_t slash = path.size();
    for (; parts > 0 && slash != std::string::npos && slash > 0; --parts) slash = path.rfind('/', slash - 1);
    return slash == std::string::npos ? path : path.substr(slash + 1);
}

}  // namespace

std::map<std::string, std::string> namesToldApart(const std::vector<std::string>& instances) {
    std::map<std::string, std::set<std::string>> namesakes;
    for (const std::string& instance : instances) {
        if (!namesFunction(instance)) namesakes[instanceNameOf(instance)].insert(instance);
    }
    std::map<std::string, std::string> names;
    for (const auto& [name, paths] : namesakes) {
        if (paths.size() < 2) continue;
        for (const std::string& path : paths) {
            std::size_t parts = 1;
            const auto endsAlike = [&](const std::string& other) {
                return endOfPath(other, parts) == endOfPath(path, parts);
            };
            while (parts < path.size() && std::ranges::count_if(paths, endsAlike) > 1) ++parts;
            names[path] = endOfPath(path, parts);
        }
    }
    return names;
}

std::vector<std::string> distinctNames(const std::vector<std::string>& instances) {
    const auto apart = namesToldApart(instances);
    std::vector<std::string> names = instances;
    for (std::string& name : names)
        name = printable(apart.contains(name)
                             ? apart.at(name)
                             : (namesFunction(name) ? fileOfScript(name) : instanceNameOf(name)));
    return names;
}

}  // namespace heuriscope
