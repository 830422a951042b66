#include "tests/support/published.hpp"

#include "engine/routing/pool/search_pool.hpp"
#include "engine/storage/files.hpp"
#include "engine/storage/instances/instance_loader.hpp"
#include "engine/storage/instances/tour_file.hpp"

namespace heuriscope::test {
namespace {

/// The rows after the header. None of these files quotes a field.
std::vector<std::vector<std::string>> readTable(const std::string& name) {
    const std::string text = readFile(dataFolder() / name);
    std::vector<std::vector<std::string>> rows;
    for (const std::string_view line : split(trimmed(text), '\n')) {
        const auto fields = split(trimmed(line), ',');
        rows.emplace_back(fields.begin(), fields.end());
    }
    rows.erase(rows.begin());
    return rows;
}

}  // namespace

std::filesystem::path dataFolder() {
    return qEnvironmentVariable("HEURISCOPE_DATA", HEURISCOPE_DEFAULT_DATA).toStdString();
}

bool hasData() {
    return exists(dataFolder() / "reference.csv");
}

std::shared_ptr<const Instance> loadPublished(const std::string& name) {
    const auto file =
        name.starts_with("TRP-") ? "mlp/salehipour/" + name + ".txt" : "tsplib/" + name + ".tsp";
    return loadInstance((dataFolder() / file).string());
}

std::vector<PublishedTour> publishedTours() {
    std::vector<PublishedTour> tours;
    for (const auto& row : readTable("reference.csv")) {
        const auto file = dataFolder() / "tsplib" / (row[0] + ".opt.tour");
        if (row[1] != "tsp" || !exists(file)) continue;
        const RoutingProblem problem(loadPublished(row[0]), Objective::tsp);
        tours.push_back(
            {problem, parseTour(readFile(file), file.string(), problem.instance()), std::stoll(row[3])});
    }
    for (const auto& row : readTable("mlp-witness-tours.csv")) {
        const RoutingProblem problem(loadPublished(row[0]), requireIn(kObjectiveNames, row[1], "objective"),
                                     row[2] == "FLOOR_2D" ? std::optional(Rounding::floor) : std::nullopt);
        tours.push_back({problem, parseTour(row[4], row[0], problem.instance()), std::stoll(row[3])});
    }
    return tours;
}

Cost costOnDevice(const RoutingProblem& problem, const Tour& tour, MetricKind metric, Device& device) {
    SearchPool pool(device, uploadCostModel(problem, metric, device), {});
    pool.start({tour});
    return pool.collect(0).bestCost;
}

QString firstMismatch(const DeviceInfo& info) {
    for (const auto& [problem, tour, value] : publishedTours()) {
        const auto device = openDevice(info);
        for (const MetricKind metric : {MetricKind::grid, MetricKind::table, MetricKind::rule}) {
            if (canUse(metric, problem) && costOnDevice(problem, tour, metric, *device) != value) {
                return QString::fromStdString(problem.instance().name) + ", metric " +
                       QString::number(static_cast<int>(metric));
            }
        }
    }
    return {};
}

}  // namespace heuriscope::test
