#include "engine/storage/runs/problem_loader.hpp"

#include "engine/scripts/script_problem.hpp"
#include "engine/storage/files.hpp"
#include "engine/storage/instances/decoding.hpp"
#include "engine/storage/instances/instance_loader.hpp"
#include "engine/storage/instances/table/data_reader.hpp"
#include "engine/storage/runs/run_file.hpp"

namespace heuriscope {

std::shared_ptr<const Instance> loadCities(const std::string& source, std::string_view columns) {
    if (!Database::recognises(source)) return loadInstance(source, columns);
    if (auto instance = RunFile(source).instance()) return instance;
    throw InputError(printable(source) + ": it is a run on a function, and holds no cities");
}

DataFile withTextRead(DataFile data, const std::filesystem::path& folder) {
    constexpr std::size_t kMostBytes = 64 << 20;  // It goes into every run file, and to remote engines.
    if (data.text || data.path.empty()) return data;
    const std::filesystem::path file = folder / data.path;
    if (Database::recognises(file)) {
        data = RunFile(file).spec().data;
        if (!data.text) throw InputError(printable(file.string()) + ": this run has no data");
        return data;
    }
    data.text = std::make_shared<const std::string>(decodeText(readFile(file), file.string()));
    if (data.text->size() > kMostBytes)
        throw InputError(printable(file.string()) + ": a data file may have up to 64 MiB");
    return data;
}

Problem loadProblem(const RunSpec& spec) {
    if (namesScript(spec.instance)) return problemOf(requireScript(spec.instance));
    if (!spec.data.path.empty()) {
        const DataFile data = withTextRead(spec.data);
        const DataTable table = readDataTable(*data.text, data.path, spec.columns);
        return FunctionProblem(spec.instance, spec.formula, spec.bounds, &table);
    }
    if (namesFunction(spec.instance)) return FunctionProblem(spec.instance, spec.formula, spec.bounds);
    return makeProblem(spec, loadCities(spec.instance, spec.columns));
}

}  // namespace heuriscope
