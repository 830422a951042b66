#pragma once

#include <QProgressDialog>
#include <QTimer>

#include "engine/storage/runs/run_file.hpp"
#include "ui/export/movie_writer.hpp"
#include "ui/plots/figure.hpp"

namespace heuriscope::ui {

/// Films a run's evolving tour or population from its file, a picture for each turn of the event loop, so the
/// window goes on working. Nothing is written until the end. It deletes itself.
class AnimationExport : public QProgressDialog {
    Q_OBJECT

public:
    /// As GIF or MP4, by the path's ending. Throws InputError.
    AnimationExport(QWidget* parent, Frame latest, const QString& runFile, QString path);

Q_SIGNALS:
    void saved();
    void failed(const QString& message);

private:
    void addPicture();

    Frame latest_;
    std::string runFile_;
    QString path_;
    std::vector<Moment> moments_;
    std::unique_ptr<Figure> figure_;
    std::unique_ptr<MovieWriter> movie_;
    int done_ = 0;
    QTimer next_;
};

}  // namespace heuriscope::ui
