#include "ui/session/runs/timeline.hpp"

#include <algorithm>

namespace heuriscope::ui {

Timeline::Timeline(RunController& controller) : controller_(controller) {
    reading_.setInterval(250);
    playing_.setInterval(66);  // As often as a young run is recorded.
    connect(&reading_, &QTimer::timeout, this, &Timeline::readMoments);
    connect(&playing_, &QTimer::timeout, this, [this] { seek(place() + 1); });
    connect(&controller_, &RunController::frameChanged, this, &Timeline::follow);
    connect(&controller_, &RunController::stateChanged, this, [this] {
        const bool active = controller_.phase() != Phase::ended;
        if (active && !controller_.isHeld()) returnToPresent();
        active ? reading_.start() : reading_.stop();
        readMoments();
    });
}

int Timeline::placeOf(std::int64_t iteration) const {
    const auto after = std::ranges::upper_bound(moments_, iteration, {}, &Moment::iteration);
    return std::max(static_cast<int>(after - moments_.begin()) - 1, 0);
}

int Timeline::place() const {
    return placeOf(isRewound() ? frame_.snapshot->iterations : INT64_MAX);
}

void Timeline::seek(int place) {
    const Frame& present = controller_.frame();
    if (place + 1 >= std::ssize(moments_) || !present.snapshot) return returnToPresent();
    if (!controller_.isHeld()) controller_.pause();
    try {
        const RunFile file(controller_.path().toStdString());
        auto earlier =
            file.frame(present.scene->problem, moments_[std::max(place, 0)].iteration, *present.snapshot);
        show({present.scene, std::make_shared<const Snapshot>(std::move(earlier)), present.snapshot});
        Q_EMIT moved();
    } catch (const std::runtime_error& error) {
        stopPlaying();
        Q_EMIT failed(error.what());
    }
}

void Timeline::returnToPresent() {
    stopPlaying();
    if (!isRewound()) return;
    show(controller_.frame());
    Q_EMIT moved();
}

void Timeline::play() {
    if (!isRewound()) seek(0);
    if (isRewound()) playing_.start();
    Q_EMIT changed();
}

void Timeline::stopPlaying() {
    playing_.stop();
    Q_EMIT changed();
}

void Timeline::follow() {
    const Frame& present = controller_.frame();
    if (present.scene != frame_.scene) {
        moments_.clear();
        playing_.stop();
    } else if (isRewound()) {
        return show({frame_.scene, frame_.snapshot, present.snapshot});
    }
    show(present);
}

void Timeline::readMoments() {
    try {
        if (controller_.frame().snapshot && !controller_.path().isEmpty())
            moments_ = RunFile(controller_.path().toStdString()).moments();
    } catch (const std::runtime_error&) {
        moments_.clear();  // The recorder has said why there is no file.
    }
    Q_EMIT changed();
}

void Timeline::show(Frame frame) {
    frame_ = std::move(frame);
    Q_EMIT frameChanged(frame_);
    Q_EMIT changed();
}

}  // namespace heuriscope::ui
