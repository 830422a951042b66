#include "ui/setup/dialogs/collection_job.hpp"

#include "engine/storage/instances/fetch.hpp"
#include "engine/storage/instances/instance_loader.hpp"
#include "ui/session/runs/scene.hpp"
#include "ui/support/format.hpp"

namespace heuriscope::ui {
namespace {

CollectedInstance summaryOf(const std::filesystem::path& file) {
    constexpr std::size_t kMostDots = 2000;
    const auto loaded = prepareForDisplay(file.string(), loadInstance(file.string()));
    const Instance& instance = *loaded->instance;
    const auto reference = referenceFor({loaded->instance, instance.usualObjective}, loaded->references);
    CollectedInstance summary{toQString(file.string()), toQString(instance.name), instance.size,
                              reference ? describeReference(*reference) : "No published value"};
    const std::vector<Point>& points = loaded->layout.points;
    for (std::size_t city = 0; city < points.size(); city += 1 + points.size() / kMostDots)
        summary.dots.push_back(points[city]);
    return summary;
}

}  // namespace

void CollectionJob::start(bool fetching) {
    thread_ = {};
    fetch_ = {};
    const Tell tell = [this, job = ++started_](const std::function<void()>& act) {
        QMetaObject::invokeMethod(this, [this, job, act] {
            if (job == started_) act();
        });
    };
    thread_ = std::jthread([this, fetching, tell](const std::stop_token& stop) {
        const std::stop_callback both(stop, [this] { stopFetching(); });
        if (fetching) fetch(fetch_.get_token(), tell);
        read(stop, tell);
    });
}

void CollectionJob::fetch(const std::stop_token& stop, const Tell& tell) {
    const auto show = [&](const FetchProgress& progress) {
        tell([this, progress] {
            Q_EMIT progressed(static_cast<int>(progress.done), static_cast<int>(progress.all),
                              toQString(progress.name));
        });
    };
    QString problem;
    try {
        fetchBenchmarks(benchmarkFiles(), show, stop);
    } catch (const Cancelled&) {
        problem = "Stopped. The files that came are kept";
    } catch (const std::exception& error) {
        problem = toQString(explain(error));
    }
    tell([this, problem] { Q_EMIT fetched(problem); });
}

void CollectionJob::read(const std::stop_token& stop, const Tell& tell) {
    int unreadable = 0;
    try {
        for (const std::filesystem::path& file : collectedFiles()) {
            if (stop.stop_requested()) return;
            try {
                tell([this, summary = summaryOf(file)] { Q_EMIT found(summary); });
            } catch (const std::exception&) {
                ++unreadable;
            }
        }
    } catch (const InputError& error) {
        tell([this, problem = QString(error.what())] { Q_EMIT fetched(problem); });
    }
    tell([this, unreadable] { Q_EMIT ended(unreadable); });
}

}  // namespace heuriscope::ui
