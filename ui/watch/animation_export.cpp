#include "ui/watch/animation_export.hpp"

#include <QFileInfo>

#include "engine/storage/files.hpp"
#include "ui/export/figure_export.hpp"
#include "ui/watch/populations/landscape_view.hpp"
#include "ui/watch/routes/tour_view.hpp"

namespace heuriscope::ui {
namespace {

constexpr std::size_t kMostPictures = 160;

std::vector<Moment> evenSample(const std::vector<Moment>& all) {
    if (all.size() <= kMostPictures) return all;
    std::vector<Moment> sample(kMostPictures);
    for (std::size_t at = 0; at < kMostPictures; ++at)
        sample[at] = all[at * (all.size() - 1) / (kMostPictures - 1)];
    return sample;
}

}  // namespace

AnimationExport::AnimationExport(QWidget* parent, Frame latest, const QString& runFile, QString path)
    : QProgressDialog(parent),
      latest_(std::move(latest)),
      runFile_(runFile.toStdString()),
      path_(std::move(path)),
      moments_(evenSample(RunFile(runFile_).moments())) {
    constexpr NameTable<std::unique_ptr<MovieWriter> (*)(QSize), 2> kWriters{
        {{"gif", makeGifWriter}, {"mp4", makeMp4Writer}}};
    const auto makeWriter = findIn(kWriters, QFileInfo(path_).suffix().toLower().toStdString());
    if (!makeWriter)
        throw InputError(path_.toStdString() + ": an animation's name must end in one of " +
                         listNames(kWriters));
    if (moments_.empty()) throw InputError("there is nothing to save yet");
    requireWritable(path_.toStdString());
    if (latest_.scene->problem.as<FunctionProblem>() != nullptr) {
        figure_ = std::make_unique<LandscapeView>();
    } else {
        figure_ = std::make_unique<TourView>();
    }
    movie_ = (*makeWriter)(pageSize(*figure_));

    setObjectName("animationExport");
    setWindowTitle("Save the animation");
    setLabelText("Drawing the run, frame by frame…");
    setRange(0, static_cast<int>(moments_.size()));
    setMinimumDuration(0);
    setValue(0);
    connect(this, &QProgressDialog::canceled, this, [this] {
        next_.stop();
        deleteLater();
    });
    connect(&next_, &QTimer::timeout, this, &AnimationExport::addPicture);
    next_.start(0);
}

void AnimationExport::addPicture() {
    try {
        const bool isLast = done_ + 1 == std::ssize(moments_);
        auto moment =
            RunFile(runFile_).frame(latest_.scene->problem, moments_[done_].iteration, *latest_.snapshot);
        figure_->setFrame(
            {latest_.scene, std::make_shared<const Snapshot>(std::move(moment)), latest_.snapshot});
        // A short run is slowed to last some seconds, and every run rests on its result.
        const int frames = std::clamp(static_cast<int>(kMostPictures / 2 / moments_.size()), 1, 6);
        movie_->add(renderPage(*figure_, 1), isLast ? 2 * MovieWriter::kFramesPerSecond : frames);
        if (!isLast) return setValue(++done_);
        writeOutput(path_.toStdString(), movie_->finish());
        Q_EMIT saved();
    } catch (const std::runtime_error& error) {
        Q_EMIT failed(error.what());
    }
    next_.stop();
    deleteLater();
}

}  // namespace heuriscope::ui
