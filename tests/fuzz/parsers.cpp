// Entry points for libFuzzer; HEURISCOPE_FUZZ names the parser. Refusing is right, and any other way out a
// fault.
#include <cstdlib>

#include "engine/distributed/protocol.hpp"
#include "engine/problems/formula/formula.hpp"
#include "engine/problems/routing/collapse.hpp"
#include "engine/problems/routing/reading.hpp"
#include "engine/storage/instances/instance_loader.hpp"
#include "engine/storage/instances/route_export.hpp"
#include "engine/storage/instances/table/data_reader.hpp"
#include "engine/storage/instances/tour_file.hpp"
#include "engine/study/files/study_json.hpp"
#include "engine/study/report/study_report.hpp"

namespace heuriscope {
namespace {

void require(bool holds) {
    if (!holds) std::abort();
}

void instance(const std::string& text) {
    // A first line that starts with ! holds --columns.
    const std::size_t start = text.starts_with('!') ? std::min(text.find('\n'), text.size()) : 0;
    const auto read = std::make_shared<Instance>(
        parseInstance(text.substr(start), "in", start > 0 ? text.substr(1, start - 1) : ""));
    const RoutingProblem problem(read, Objective::mlpTour);
    require(isWhole(*read));
    collapseWarning(problem);
    describeReading(problem);
    formatTable(*read);
}

void tour(const std::string& text) {
    constexpr int kCities = 5;
    static const Instance kNamed =
        parseInstance("id,name,x,y\n1,A,0,0\n7,B b,0,1\n2,C,1,1\n3,D,1,0\n9,E,2,2", "in");
    require(visitsEachOnce(parseTour(text, "in", kNamed), kCities));
}

void formula(const std::string& text) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    // The bounds are the second line, and a table follows them.
    const std::size_t boundsEnd = std::min(text.find('\n', end + 1), text.size());
    const DataTable table =
        boundsEnd < text.size() ? readDataTable(text.substr(boundsEnd + 1), "in") : DataTable{};
    const FunctionProblem function("formula:3", text.substr(0, end),
                                   end < text.size() ? text.substr(end + 1, boundsEnd - end - 1) : "-1:1",
                                   &table);
    toCuda(*function.formula());
}

void study(const std::string& text) {
    const Study read = parseStudy(text, "in", true);
    require(toJson(parseStudy(dumpJson(toJson(read)), "again")) == toJson(read));
    estimateSeconds(read, 1);
}

/// What each side does with a line from the other, short of starting a search or opening a file.
void protocol(const std::string& text) try {
    static const Problem kRing = makeProblem({}, loadInstance("ring20"));
    const Json message = parseMessage(text);
    if (message.contains("frame")) FrameDecoder(kRing).decode(message["frame"]);
    if (message.contains("interest")) interestFromJson(message["interest"]);
    if (message.contains("parameters")) parametersFromJson(message["parameters"]);
    if (!message.contains("spec")) return;
    const RunSpec spec = specFromJson(message["spec"]);
    if (message.contains("instance") && !message["instance"].is_null())
        problemFrom(spec, message["instance"]);
} catch (const Json::exception&) {
    return;
}

}  // namespace
}  // namespace heuriscope

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace heuriscope;
    constexpr NameTable<void (*)(const std::string&), 5> kParsers{{{"instance", instance},
                                                                   {"tour", tour},
                                                                   {"formula", formula},
                                                                   {"study", study},
                                                                   {"protocol", protocol}}};
    static const char* const kName = std::getenv("HEURISCOPE_FUZZ");
    static const auto kParse = requireIn(kParsers, kName != nullptr ? kName : "", "HEURISCOPE_FUZZ");
    try {
        kParse({reinterpret_cast<const char*>(data), size});
    } catch (const InputError&) {
        return 0;
    }
    return 0;
}
