#include "engine/storage/instances/instance_loader.hpp"

#include <algorithm>

#include "engine/storage/files.hpp"
#include "engine/storage/instances/collection.hpp"
#include "engine/storage/instances/decoding.hpp"
#include "engine/storage/instances/instance_readers.hpp"
#include "engine/storage/instances/table/table.hpp"
#include "engine/storage/instances/tsplib_syntax.hpp"
#include "engine/support/embedded.hpp"

namespace heuriscope {
namespace {

using Reader = Instance (*)(Scanner&);

/// A count N of customers, then rows of three numbers. With just N rows, or with rows that are numbered, it
/// is a table under its count instead.
bool hasProfits(Scanner scanner) {
    const auto count = parseInteger(scanner.line());
    if (!count || words(scanner.peekLine().substr(0, 200)).size() != 3) return false;
    std::int64_t rows = 0;
    const std::int64_t firstId = scanner.peekWord() == "0" ? 0 : 1;
    bool numbered = true;
    for (; !scanner.atEnd(); scanner.line()) {
        if (!scanner.atData()) continue;
        numbered = numbered && parseInteger(scanner.peekWord()) == firstId + rows;
        ++rows;
    }
    return rows != *count && !numbered;
}

bool isJson(std::string_view text) {
    text = trimmed(text);
    return trimmed(text.substr(text.starts_with('[') ? 1 : 0))
               .find_first_of(text.starts_with('[') ? "[{" : "{") == 0;
}

/// A table may begin with a name in angle brackets too.
bool isXml(std::string_view text) {
    text = trimmed(text);
    return text.starts_with("<?xml") || (text.starts_with('<') && text.ends_with('>'));
}

void refuseSolomon(std::string_view text, const std::string& file) {
    const std::string top = upperCased(text.substr(0, 400));
    if (top.find("VEHICLE") < top.find("CAPACITY") && top.find("CUST NO") != std::string::npos)
        throw InputError(
            file, 1,
            "this is a Solomon vehicle-routing file, and Heuriscope keeps neither capacities nor time "
            "windows. For one route through its customers, say --columns id,x,y");
}

/// Null for a table. NAME and COMMENT decide nothing, since a table may begin with those words too.
Reader readerFor(std::string_view text) {
    constexpr int kHeaderLines = 200;
    constexpr std::array<std::string_view, 5> kOwnKeys{"DIMENSION", "EDGE_WEIGHT_TYPE", "NODE_COORD_SECTION",
                                                       "EDGE_WEIGHT_SECTION", "TOUR_SECTION"};
    constexpr std::array<std::string_view, 6> kTypes{"TSP", "ATSP", "TOUR", "CVRP", "SOP", "HCP"};
    Scanner scanner(text, {});
    if (hasProfits(scanner)) return readSalehipourWithProfits;
    Reader reader = nullptr;
    for (int line = 0; line < kHeaderLines && !scanner.atEnd(); ++line) {
        const Keyword keyword = readKeyword(scanner);
        if (std::ranges::count(kOwnKeys, keyword.key) > 0 ||
            (keyword.key == "TYPE" && std::ranges::count(kTypes, keyword.option()) > 0))
            return readTsplib;
        if (keyword.key == "NUMBER-OF-MACHINES") reader = readSalehipour;
    }
    return reader;
}

}  // namespace

std::string instanceNameOf(const std::string& file) {
    const std::filesystem::path path(file);
    return printable((upperCased(path.extension().string()) == ".GZ" ? path.stem() : path).stem().string());
}

bool isTable(std::string_view text) {
    return !isJson(text) && !isXml(text) && readerFor(text) == nullptr;
}

Instance parseInstance(std::string bytes, const std::string& file, std::string_view columns) {
    const std::string text = decodeText(std::move(bytes), file);
    Scanner scanner(text, file);
    if (scanner.atEnd()) scanner.fail("the file is empty");
    Instance instance;
    if (isJson(text)) {
        instance = readGeoJson(text, file);
    } else if (isXml(text)) {
        instance = readXmlMap(text, file);
    } else if (const Reader read = columns.empty() ? readerFor(text) : nullptr) {
        instance = read(scanner);
    } else {
        if (columns.empty()) refuseSolomon(text, file);
        instance = readTable(Sheet(text, file), TableOptions(columns));
    }
    instance.name = instanceNameOf(file);
    return instance;
}

std::shared_ptr<const Instance> loadInstance(const std::string& source, std::string_view columns) {
    std::error_code unreadable;
    const auto status = std::filesystem::status(source, unreadable);
    if (!std::filesystem::is_regular_file(status)) {
        for (const EmbeddedFile& file : embeddedInstances()) {
            if (instanceNameOf(std::string(file.name)) == source)
                return std::make_shared<Instance>(
                    parseInstance(std::string(file.text), std::string(file.name)));
        }
    }
    if (status.type() != std::filesystem::file_type::not_found)
        return std::make_shared<Instance>(parseInstance(readFile(source), source, columns));
    for (const std::filesystem::path& file : collectedFiles()) {
        if (instanceNameOf(file.string()) == source)
            return std::make_shared<Instance>(parseInstance(readFile(file), file.string(), columns));
    }
    const bool isPublished = std::ranges::any_of(benchmarkFiles(), [&source](const BenchmarkFile& file) {
        return instanceNameOf(file.name) == source;
    });
    throw InputError(printable(source) +
                     (isPublished
                          ? ": this benchmark instance is not here yet; 'heuriscope-cli fetch' gets it"
                          : ": there is no such file, and no bundled instance or function of that name"));
}

std::vector<Instance> bundledInstances() {
    std::vector<Instance> instances;
    for (const EmbeddedFile& file : embeddedInstances())
        instances.push_back(parseInstance(std::string(file.text), std::string(file.name)));
    std::ranges::stable_sort(instances, {}, &Instance::size);
    return instances;
}

}  // namespace heuriscope
