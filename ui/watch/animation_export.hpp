#pragma once

#include <QProgressDialog>
#include <QTimer>

#include "engine/storage/runs/run_file.hpp"
#include "ui/export/film_pacing.hpp"
#include "ui/export/movie_writer.hpp"
#include "ui/export/picture.hpp"
#include "ui/plots/figure.hpp"

namespace heuriscope::ui {

/// Films a run's evolving tour or population from its file, a picture for each turn of the event loop, so the
/// window goes on working. Nothing is written until the end. It deletes itself.
class AnimationExport : public QProgressDialog {
    Q_OBJECT

public:
    /// As GIF or MP4, by the path's ending. `view` shows the run's latest frame, and is in no window. Throws
    /// InputError.
    AnimationExport(QWidget* parent, std::shared_ptr<Figure> view, FigureStyle style, const QString& runFile,
                    QString path);

Q_SIGNALS:
    void saved();
    void failed(const QString& message);

private:
    [[nodiscard]] Frame frameAt(std::size_t moment) const;
    [[nodiscard]] std::vector<double> costs() const;
    void addShot();
    void dissolveInto(const QImage& picture, int frames);

    std::shared_ptr<Figure> view_;
    Frame latest_;
    FigureStyle style_;
    std::string runFile_;
    QString path_;
    std::vector<Moment> moments_;
    std::vector<Shot> shots_;
    std::unique_ptr<MovieWriter> movie_;
    QImage previous_;  ///< It is added once the next is drawn.
    int done_ = 0;
    QTimer next_;
};

}  // namespace heuriscope::ui
