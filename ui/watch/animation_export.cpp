#include "ui/watch/animation_export.hpp"

#include <QFileInfo>

#include "engine/storage/files.hpp"

#include "ui/plots/heights.hpp"
#include "ui/plots/landscape.hpp"

namespace heuriscope::ui {

AnimationExport::AnimationExport(QWidget* parent, std::shared_ptr<Figure> view, FigureStyle style,
                                 const QString& runFile, QString path)
    : QProgressDialog(parent),
      view_(std::move(view)),
      latest_(view_->frame()),
      style_(std::move(style)),
      runFile_(runFile.toStdString()),
      path_(std::move(path)),
      moments_(RunFile(runFile_).moments()) {
    constexpr NameTable<std::unique_ptr<MovieWriter> (*)(QSize), 2> kWriters{
        {{"gif", makeGifWriter}, {"mp4", makeMp4Writer}}};
    const auto makeWriter = findIn(kWriters, QFileInfo(path_).suffix().toLower().toStdString());
    if (!makeWriter)
        throw InputError(path_.toStdString() + ": an animation's name must end in one of " +
                         listNames(kWriters));
    // The run may have gone on since.
    std::erase_if(moments_,
                  [this](const Moment& one) { return one.iteration > latest_.snapshot->iterations; });
    if (moments_.empty()) throw InputError("there is nothing to save yet");
    requireWritable(path_.toStdString());
    shots_ = paceByProgress(costs());
    movie_ = (*makeWriter)(pageOf(pictureOf(*view_), style_).pixels());

    setObjectName("animationExport");
    setWindowTitle("Save the animation");
    setLabelText("Drawing the run, frame by frame…");
    setRange(0, static_cast<int>(shots_.size()));
    setMinimumDuration(0);
    setValue(0);
    connect(this, &QProgressDialog::canceled, this, [this] {
        next_.stop();
        deleteLater();
    });
    connect(&next_, &QTimer::timeout, this, &AnimationExport::addShot);
    next_.start(0);
}

Frame AnimationExport::frameAt(std::size_t moment) const {
    auto then =
        RunFile(runFile_).frame(latest_.scene->problem, moments_[moment].iteration, *latest_.snapshot);
    return {latest_.scene, std::make_shared<const Snapshot>(std::move(then)), latest_.snapshot};
}

/// From the curve, which spares reading every frame. It has no point for the start.
std::vector<double> AnimationExport::costs() const {
    const double start = scoreOfBest(*frameAt(0).snapshot);
    const std::vector<CurvePoint> curve = falling(*latest_.scene, latest_.snapshot->curve.points());
    std::vector<double> best;
    for (const Moment& moment : moments_) {
        const auto after = std::ranges::upper_bound(curve, moment.iteration, {}, &CurvePoint::iteration);
        best.push_back(after == curve.begin() ? start : std::prev(after)->best);
    }
    return best;
}

/// A long shot ends in a dissolve, which shows which edges go and which come.
void AnimationExport::dissolveInto(const QImage& picture, int frames) {
    const int blended = frames >= MovieWriter::kFramesPerSecond / 2 ? frames / 3 : 0;
    movie_->add(previous_, frames - blended);
    for (int step = 1; step <= blended; ++step) {
        QImage blend = previous_;
        QPainter painter(&blend);
        painter.setOpacity(step / (blended + 1.0));
        painter.drawImage(blend.rect(), picture);
        painter.end();
        movie_->add(blend, 1);
    }
}

void AnimationExport::addShot() {
    try {
        view_->setFrame(frameAt(shots_[done_].moment));
        const QImage picture = pageOf(pictureOf(*view_), style_).render();
        if (done_ > 0) dissolveInto(picture, shots_[done_ - 1].frames);
        previous_ = picture;
        if (done_ + 1 < std::ssize(shots_)) return setValue(++done_);
        movie_->add(picture, shots_.back().frames);
        writeOutput(path_.toStdString(), movie_->finish());
        Q_EMIT saved();
    } catch (const std::runtime_error& error) {
        Q_EMIT failed(error.what());
    }
    next_.stop();
    deleteLater();
}

}  // namespace heuriscope::ui
