// Entry points for libFuzzer; HEURISCOPE_FUZZ names the parser. Refusing is right, and any other way out a
// fault.
#include <cstdlib>

#include "engine/cluster/instance_json.hpp"
#include "engine/cluster/protocol.hpp"
#include "engine/io/instance_loader.hpp"
#include "engine/io/route_export.hpp"
#include "engine/io/tour_file.hpp"
#include "engine/problem/collapse.hpp"
#include "engine/study/procedure.hpp"

namespace heuriscope {
namespace {

void require(bool holds) {
    if (!holds) std::abort();
}

void instance(const std::string& text) {
    const auto read = std::make_shared<Instance>(parseInstance(text, "in"));
    const RoutingProblem problem(read, Objective::mlpTour);
    require(isWhole(*read));
    collapseWarning(problem);
    formatTable(*read);
}

void tour(const std::string& text) {
    constexpr int kCities = 5;
    require(visitsEachOnce(parseTour(text, "in", kCities), kCities));
}

void formula(const std::string& text) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    const FunctionProblem function("formula:3", text.substr(0, end),
                                   end < text.size() ? text.substr(end + 1) : "-1:1");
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
