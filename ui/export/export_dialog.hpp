#pragma once

#include "ui/export/slides.hpp"
#include "ui/widgets/form_dialog.hpp"

class QLabel;
class QLineEdit;

namespace heuriscope::ui {

class Workspace;

/// Shows a picture as it will be saved, and saves or copies it. Its choices are kept for the next export.
class ExportDialog : public FormDialog {
public:
    ExportDialog(QWidget* parent, Workspace& workspace, Picture picture);

    void accept() override;

protected:
    /// With other fields, and no Copy. They must include those of `lookParameters`.
    ExportDialog(QWidget* parent, Workspace& workspace, Picture picture, const QString& title,
                 const std::vector<Parameter>& parameters);
    /// The font, the colours and the words.
    static std::vector<Parameter> lookParameters();

    [[nodiscard]] Workspace& workspace() const { return workspace_; }
    [[nodiscard]] const ParameterValues& choices() const;
    [[nodiscard]] FigureStyle chosenStyle() const;
    /// Such as "PDF".
    [[nodiscard]] virtual QString chosenFormat() const;
    /// Before the choices of `lookParameters`.
    [[nodiscard]] virtual FigureStyle chosenSize() const;
    /// Returns the notice. Throws InputError.
    virtual QString save(const QString& path);
    /// Closes the dialog, or else shows why not. `act` gives the notice, which is empty if the user backed
    /// out.
    void attempt(const std::function<QString()>& act);

    void showEvent(QShowEvent* event) override;

private:
    void showPreview();

    Workspace& workspace_;
    Picture picture_;
    QLabel* preview_;
    QLineEdit* title_;
    QLabel* problem_;
};

/// The view holds its picture while the dialog is open, so that what is saved is what was previewed.
void exportView(QWidget* parent, Workspace& workspace, Figure& view);

/// Asks where, saves them in the colours of the last export, and tells the user. `name` is for the file.
void exportSlides(QWidget* parent, Workspace& workspace, const QString& name,
                  const std::vector<Slide>& slides);

}  // namespace heuriscope::ui
