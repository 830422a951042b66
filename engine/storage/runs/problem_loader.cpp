#include "engine/storage/runs/problem_loader.hpp"

#include "engine/storage/instances/instance_loader.hpp"
#include "engine/storage/runs/run_file.hpp"

namespace heuriscope {

std::shared_ptr<const Instance> loadCities(const std::string& source, std::string_view columns) {
    if (!Database::recognises(source)) return loadInstance(source, columns);
    if (auto instance = RunFile(source).instance()) return instance;
    throw InputError(printable(source) + ": it is a run on a function, and holds no cities");
}

Problem loadProblem(const RunSpec& spec) {
    if (namesFunction(spec.instance)) return FunctionProblem(spec.instance, spec.formula, spec.bounds);
    return makeProblem(spec, loadCities(spec.instance, spec.columns));
}

}  // namespace heuriscope
