#include "ui/session/runs/run_controller.hpp"

#include <utility>

#include "ui/support/format.hpp"

namespace heuriscope::ui {

RunController::RunController(QObject* parent) : QObject(parent) {
    constexpr int kFrameMilliseconds = 32;  // Just over 30 frames a second.
    timer_.setInterval(kFrameMilliseconds);
    timer_.setTimerType(Qt::PreciseTimer);
    connect(&timer_, &QTimer::timeout, this, &RunController::poll);
}

void RunController::start(const Session& session, std::shared_ptr<const Scene> scene, bool paused,
                          bool findsBound) {
    const auto& recording = session.recording();
    replace(session.spec(), {std::move(scene), nullptr},
            recording ? toQString(recording->path.string()) : QString());
    engine_ = session.start(
        {.startPaused = paused, .pace = pace_, .probes = allProbes(), .findsBound = findsBound}, false);
    phase_ = Phase::preparing;
    held_ = paused;
    sinceStart_.start();
    Q_EMIT frameChanged(frame_);
    Q_EMIT stateChanged();
}

void RunController::show(const RecordedRun& run) {
    replace(run.asked, run.frame, run.path);
    phase_ = Phase::ended;
    Q_EMIT frameChanged(frame_);
    Q_EMIT stateChanged();
    Q_EMIT ended();
}

void RunController::replace(const RunSpec& spec, Frame frame, const QString& path) {
    if (engine_ && phase_ != Phase::ended) {
        engine_->stop();
        retiring_.push_back({std::move(engine_), frame_.scene, path_});
    }
    engine_.reset();
    spec_ = spec;
    frame_ = std::move(frame);
    path_ = path;
    warnings_ = 0;
    timer_.start();
}

void RunController::pause() {
    hold(true, &Engine::pause);
}

void RunController::resume() {
    hold(false, &Engine::resume);
}

void RunController::step() {
    hold(true, &Engine::step);
}

void RunController::stop() {
    if (engine_) engine_->stop();
}

void RunController::setPace(Pace pace) {
    pace_ = pace;
    if (engine_) engine_->setPace(pace);
}

void RunController::watch(ProbeNames probes) {
    probes_ = std::move(probes);
    if (engine_) engine_->watch(allProbes());
}

void RunController::watchAlso(ProbeNames probes) {
    moreProbes_ = std::move(probes);
    if (engine_) engine_->watch(allProbes());
}

ProbeNames RunController::allProbes() const {
    ProbeNames all = probes_;
    all.insert(moreProbes_.begin(), moreProbes_.end());
    return all;
}

void RunController::tune(const ParameterValues& values) {
    if (engine_) engine_->tune(values);
}

void RunController::hold(bool held, void (Engine::*command)()) {
    if (phase_ == Phase::ended) return;
    (*engine_.*command)();
    held_ = held;
    Q_EMIT stateChanged();
}

void RunController::pollRetiring() {
    for (std::size_t at = 0; at < retiring_.size(); ++at) {
        const EngineStatus status = retiring_[at].engine->status();
        if (status.phase != Phase::ended) continue;
        const Retiring over = std::move(retiring_[at]);
        retiring_.erase(retiring_.begin() + static_cast<std::ptrdiff_t>(at));
        if (status.snapshot && !over.path.isEmpty())
            Q_EMIT progressed(over.path, {over.scene, status.snapshot}, false);
        return;
    }
}

void RunController::poll() {
    pollRetiring();
    if (phase_ == Phase::ended && retiring_.empty()) timer_.stop();
    if (phase_ == Phase::ended) return;
    const EngineStatus status = engine_->status();
    // A recording that could not begin leaves the path to whatever has it, if anything does.
    if (status.snapshot && !status.isRecorded) path_.clear();
    if (const double seconds = static_cast<double>(sinceStart_.elapsed()) / 1000;
        status.phase == Phase::preparing && seconds >= 1)
        Q_EMIT settingUp(seconds, status.setupShare);
    if (status.snapshot != frame_.snapshot) {
        frame_.snapshot = status.snapshot;
        Q_EMIT frameChanged(frame_);
        if (!path_.isEmpty()) Q_EMIT progressed(path_, frame_, status.phase != Phase::ended);
    }
    if (std::exchange(warnings_, status.warnings.size()) < status.warnings.size())
        Q_EMIT warned(toQString(status.warnings.back()));
    if (status.phase == phase_) return;
    const bool wasPreparing = std::exchange(phase_, status.phase) == Phase::preparing;
    Q_EMIT stateChanged();
    if (wasPreparing && !status.notice.empty()) Q_EMIT warned(toQString(status.notice));
    if (status.failure) Q_EMIT failed(toQString(status.failure->message), status.failure->badInput);
    if (phase_ == Phase::ended) Q_EMIT ended();
}

}  // namespace heuriscope::ui
