#include "ui/session/jobs/race.hpp"

#include <algorithm>

#include "engine/algorithms/by_hand.hpp"
#include "engine/session/engines.hpp"

namespace heuriscope::ui {
namespace {

/// Two that want more threads than there are would only get in each other's way.
void shareCores(std::array<RunSpec, 2>& specs) {
    std::array<int, 2> threads{};
    for (const int side : {0, 1}) {
        if (isRemote(specs[side].devices)) return;
        const std::vector<DeviceInfo> devices = selectDevices(specs[side].devices);
        if (devices.size() > 1 || devices.front().backend != Backend::cpu) return;
        threads[side] = devices.front().units;
    }
    const int cores = wholeCpu().units;
    if (threads[0] + threads[1] <= cores) return;
    for (const int side : {0, 1})
        specs[side].devices =
            "cpu:" + std::to_string(std::max(1, cores * threads[side] / (threads[0] + threads[1])));
}

}  // namespace

Race::Race(RunList& list) : list_(list) {
    for (RunController& racer : racers_) {
        list.watch(racer);
        connect(&racer, &RunController::stateChanged, this, &Race::stateChanged);
        connect(&racer, &RunController::failed, this, &Race::failed);
        connect(&racer, &RunController::warned, this, &Race::failed);
    }
}

QStringList Race::start(const ListedRun& one, const ListedRun& other) {
    std::array specs{one.frame.snapshot->spec, other.frame.snapshot->spec};
    std::array titles{one.title + ", raced", other.title + ", raced"};
    for (RunSpec& spec : specs) spec.devices = devicesOrAuto(spec.devices);
    if (one.path == other.path) {
        specs[0].devices = "cuda";
        specs[1].devices = "cpu";
        titles = {one.title + " on the GPU", one.title + " on the CPU"};
    }
    shareCores(specs);
    const std::array scenes{makeScene(specs[0], one.frame.scene->loaded),
                            makeScene(specs[1], other.frame.scene->loaded)};
    const std::array given{one.path, other.path};
    QStringList paths;
    for (const int side : {0, 1}) {
        if (specs[side].algorithm == kByHand) {  // It stands as it was made.
            paths << given[side];
            continue;
        }
        paths << list_.newPath();
        list_.setTitleOfNew(paths.back(), titles[side]);
        racers_[side].start({specs[side], scenes[side]->problem, Recording{paths.back().toStdString()}},
                            scenes[side], false);
    }
    return paths;
}

void Race::stop() {
    for (RunController& racer : racers_) racer.stop();
}

bool Race::isOn() const {
    return std::ranges::any_of(racers_,
                               [](const RunController& racer) { return racer.phase() != Phase::ended; });
}

}  // namespace heuriscope::ui
