#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

#include "engine/run/engine.hpp"
#include "engine/session/session.hpp"
#include "ui/session/runs/recorded_run.hpp"

namespace heuriscope::ui {

/// The window's side of an engine: it passes commands on and looks for news on a timer.
/// It never waits for the engine.
class RunController : public QObject {
    Q_OBJECT

public:
    explicit RunController(QObject* parent = nullptr);

    // Each of these two replaces the present run.
    void start(const Session& session, std::shared_ptr<const Scene> scene, bool paused,
               bool findsBound = false);
    void show(const RecordedRun& run);

    void pause();
    void resume();
    void step();
    void stop();
    void setPace(Pace pace);
    void watch(ProbeNames probes);
    /// For the figures of another page than Watch.
    void watchAlso(ProbeNames probes);
    void tune(const ParameterValues& values);

    /// `ended` before the first run too.
    [[nodiscard]] Phase phase() const { return phase_; }
    /// Whether the last command was to pause, which the engine may not have reached yet.
    [[nodiscard]] bool isHeld() const { return held_; }
    [[nodiscard]] const Frame& frame() const { return frame_; }
    /// As it was given, with its `auto`s still open.
    [[nodiscard]] const RunSpec& spec() const { return spec_; }
    /// Of its run file.
    [[nodiscard]] const QString& path() const { return path_; }
    /// Whether the run came from a file, and is not being carried on.
    [[nodiscard]] bool showsRecording() const { return !engine_ && frame_.snapshot; }

Q_SIGNALS:
    void frameChanged(const heuriscope::ui::Frame& frame);
    void stateChanged();
    void failed(const QString& message, bool badInput);
    void warned(const QString& message);
    void ended();
    /// Again and again during a long set-up. The share that is done is 0 where it is not known.
    void settingUp(double seconds, double share);
    /// With every new frame of a recorded run, even of one that has been replaced and is still stopping.
    void progressed(const QString& path, const heuriscope::ui::Frame& frame, bool live);

private:
    /// Told to stop, and freed once it has.
    struct Retiring {
        std::unique_ptr<Engine> engine;
        std::shared_ptr<const Scene> scene;
        QString path;
    };

    void replace(const RunSpec& spec, Frame frame, const QString& path);
    [[nodiscard]] ProbeNames allProbes() const;
    void pollRetiring();
    void hold(bool held, void (Engine::*command)());
    void poll();

    std::unique_ptr<Engine> engine_;
    std::vector<Retiring> retiring_;
    QTimer timer_;
    QElapsedTimer sinceStart_;
    RunSpec spec_;
    Frame frame_;
    QString path_;
    std::size_t warnings_ = 0;
    Pace pace_;
    ProbeNames probes_;
    ProbeNames moreProbes_;
    Phase phase_ = Phase::ended;
    bool held_ = false;
};

}  // namespace heuriscope::ui
