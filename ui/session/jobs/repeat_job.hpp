#pragma once

#include <thread>

#include "ui/session/runs/run_list.hpp"

namespace heuriscope::ui {

/// Repeats a listed run with other seeds in the background. Each curve joins the run and its file as it ends.
class RepeatJob : public QObject {
    Q_OBJECT

public:
    static constexpr int kSeeds = 30;

    explicit RepeatJob(RunList& list) : list_(list) {}

    /// The run must be loaded and have ended, and the job must not be on.
    void start(const ListedRun& run);
    /// The seeds that are done stay.
    void cancel() { thread_.request_stop(); }
    [[nodiscard]] bool isOn() const { return on_; }
    [[nodiscard]] int done() const { return static_cast<int>(repeats_.size()); }

Q_SIGNALS:
    void stateChanged();
    void failed(const QString& message);

private:
    void work(const std::stop_token& stop, const QString& path, const Frame& frame);

    RunList& list_;
    std::vector<Repeat> repeats_;
    bool on_ = false;
    std::jthread thread_;  // Last, so that it is joined before the rest is destroyed.
};

}  // namespace heuriscope::ui
