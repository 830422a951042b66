#pragma once

#include "ui/session/lessons/hand_tour.hpp"

namespace heuriscope::ui {

/// Makes these the set-up and starts them, as a run with this title. Returns its scene, or null if the
/// messages say why it could not start.
std::shared_ptr<const Scene> startTitledRun(Workspace& workspace, const RunSpec& spec,
                                            const std::shared_ptr<const LoadedInstance>& loaded,
                                            const QString& title, bool paused);

/// The algorithm that races a tour by hand, or improves it. Its run is the workspace's run on show.
class Rival : public QObject {
    Q_OBJECT

public:
    Rival(Workspace& workspace, HandTour& hand);

    void race(const Algorithm& algorithm) { start(algorithm, {}); }
    void improve(const Algorithm& algorithm) { start(algorithm, hand_.order()); }

    /// It has no scene before the first.
    [[nodiscard]] const Frame& frame() const { return frame_; }
    [[nodiscard]] const QString& path() const { return path_; }
    /// How the two stand, in a sentence or two.
    [[nodiscard]] QString verdict() const;

Q_SIGNALS:
    void changed();

private:
    void start(const Algorithm& algorithm, const Tour& first);

    Workspace& workspace_;
    HandTour& hand_;
    Frame frame_;
    QString path_;
};

}  // namespace heuriscope::ui
