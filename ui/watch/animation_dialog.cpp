#include "ui/watch/animation_dialog.hpp"

#include "ui/session/workspace.hpp"
#include "ui/support/format.hpp"
#include "ui/watch/animation_export.hpp"
#include "ui/watch/populations/landscape_view.hpp"
#include "ui/watch/routes/tour_view.hpp"

namespace heuriscope::ui {
namespace {

constexpr NameTable<int, 3> kFilmLines{{{"960 × 540", 540}, {"1280 × 720", 720}, {"1920 × 1080", 1080}}};

class AnimationDialog : public ExportDialog {
public:
    AnimationDialog(QWidget* window, Workspace& workspace, const std::shared_ptr<Figure>& view)
        : ExportDialog(window, workspace, pictureOf(*view), "Export the animation", filmParameters()),
          view_(view),
          runFile_(workspace.controller.path()) {
        addNote("The film is paced by progress: it lingers where the cost falls, and ends on this picture.");
    }

protected:
    [[nodiscard]] QString chosenFormat() const override {
        return toQString(choices().get<std::string>("film"));
    }

    [[nodiscard]] FigureStyle chosenSize() const override {
        FigureStyle style;
        style.dpi =
            1.0 * kPointsPerInch * choices().chosen("pixels", kFilmLines) / style.size.points.height();
        return style;
    }

    QString save(const QString& path) override {
        const QString name = QFileInfo(path).fileName();
        const auto* film = new AnimationExport(parentWidget(), view_, chosenStyle(), runFile_, path);
        Messages* messages = &workspace().messages;
        connect(film, &AnimationExport::saved, messages,
                [messages, name] { Q_EMIT messages->noticed("Saved " + name); });
        connect(film, &AnimationExport::canceled, messages,
                [messages] { Q_EMIT messages->noticed("Nothing was saved"); });
        connect(film, &AnimationExport::failed, messages, &Messages::reject);
        return "Saving " + name + "…";
    }

private:
    static std::vector<Parameter> filmParameters() {
        std::vector<std::string> formats{"GIF"};
        if (hasFfmpeg()) formats.emplace_back("MP4");
        std::vector<Parameter> parameters = lookParameters();
        parameters.insert(
            parameters.begin(),
            {choiceParameter("film", "Format", "MP4 needs ffmpeg.", formats, "GIF"),
             choiceParameter("pixels", "Size", "In pixels.", namesIn(kFilmLines), "1280 × 720")});
        return parameters;
    }

    std::shared_ptr<Figure> view_;
    QString runFile_;
};

}  // namespace

void exportAnimation(QWidget* window, Workspace& workspace, const LandscapeView& landscape) {
    const Frame latest = workspace.controller.frame();
    std::shared_ptr<Figure> view;
    if (latest.scene->problem.as<FunctionProblem>() != nullptr) {
        const auto copy = std::make_shared<LandscapeView>();
        copy->setFrame(latest);
        copy->lookAs(landscape);
        view = copy;
    } else {
        view = std::make_shared<TourView>();
        view->setFrame(latest);
    }
    AnimationDialog(window, workspace, view).exec();
}

}  // namespace heuriscope::ui
