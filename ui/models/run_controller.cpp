#include "ui/models/run_controller.hpp"

#include "ui/models/format.hpp"

namespace heuriscope::ui {

RunController::RunController(QObject* parent) : QObject(parent) {
    constexpr int kFrameMilliseconds = 32;  // Just over 30 frames a second.
    timer_.setInterval(kFrameMilliseconds);
    timer_.setTimerType(Qt::PreciseTimer);
    connect(&timer_, &QTimer::timeout, this, &RunController::poll);
}

void RunController::start(const RunSpec& spec, std::shared_ptr<const Scene> scene, bool paused) {
    if (engine_) {
        engine_->stop();
        retiring_.push_back(std::move(engine_));
    }
    engine_ =
        std::make_unique<EngineThread>(spec, scene->problem, EngineOptions{paused, pace_, true, interest_});
    spec_ = spec;
    frame_ = {std::move(scene), nullptr};
    phase_ = Phase::preparing;
    held_ = paused;
    timer_.start();
    Q_EMIT frameChanged(frame_);
    Q_EMIT stateChanged();
}

void RunController::pause() {
    hold(true, &EngineThread::pause);
}

void RunController::resume() {
    hold(false, &EngineThread::resume);
}

void RunController::step() {
    hold(true, &EngineThread::step);
}

void RunController::stop() {
    if (engine_) engine_->stop();
}

void RunController::setPace(Pace pace) {
    pace_ = pace;
    if (engine_) engine_->setPace(pace);
}

void RunController::setInterest(Interest interest) {
    interest_ = interest;
    if (engine_) engine_->setInterest(interest);
}

void RunController::hold(bool held, void (EngineThread::*command)()) {
    if (phase_ == Phase::ended) return;
    (*engine_.*command)();
    held_ = held;
    Q_EMIT stateChanged();
}

void RunController::poll() {
    std::erase_if(retiring_, [](const auto& engine) { return engine->status().phase == Phase::ended; });
    const EngineStatus status = engine_->status();
    if (status.phase == Phase::ended && retiring_.empty()) timer_.stop();
    if (status.snapshot != frame_.snapshot) {
        frame_.snapshot = status.snapshot;
        Q_EMIT frameChanged(frame_);
    }
    if (status.phase == phase_) return;
    phase_ = status.phase;
    Q_EMIT stateChanged();
    if (status.failure) Q_EMIT failed(toQString(status.failure->message), status.failure->badInput);
    if (phase_ == Phase::ended) Q_EMIT ended();
}

}  // namespace heuriscope::ui
