#include "ui/studies/study_panel.hpp"

#include <QListView>
#include <QPushButton>

#include "engine/session/engines.hpp"
#include "engine/study/design/proposals.hpp"
#include "ui/support/format.hpp"
#include "ui/theme/icons.hpp"
#include "ui/widgets/run_delegate.hpp"
#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {

StudyPanel::StudyPanel(Workspace& workspace)
    : workspace_(workspace),
      studies_(workspace.studies),
      subject_(makeWrappingLabel("note")),
      view_(makeListView("studies", "Studies", studies_)),
      remove_(makeAction(this, "deleteStudy", "Move to the trash", QKeySequence::Delete)) {
    setFocusProxy(view_);
    view_->setUniformItemSizes(false);  // Some rows have a heading.
    remove_->setIcon(themedIcon("delete"));
    view_->addAction(remove_);
    QPushButton* speedup =
        addStarter("measureSpeedup", "Measure speedup",
                   "Times the same work on one core, all cores and each GPU.", StudyKind::speedup, false);
    QLayout* others = makeRow({
        addStarter("newSpeedup", "Speedup…", "The same, over sizes that you choose.", StudyKind::speedup,
                   true),
        addStarter("newSweep", "Sweep…", "Compares values of one or two parameters over many seeds.",
                   StudyKind::sweep, true),
        addStarter("newTuning", "Tune…", "Races settings against each other, and checks the winner.",
                   StudyKind::tuning, true),
    });
    QLayout* heading = makeRow({{makeLabel("NEW STUDY", "heading"), 1}, makeButton(remove_)});
    QLayout* column = makeColumn({heading, speedup, subject_, others, view_}, 6);
    layOut(this, column, {kMargin, 10, kMargin, 4});

    connect(view_->selectionModel(), &QItemSelectionModel::currentChanged, this, [this] {
        if (pickedRow() >= 0) studies_.load(pickedRow());
        showState();
        Q_EMIT pickChanged();
    });
    const auto pickFirst = [this] { view_->setCurrentIndex(studies_.index(0)); };
    connect(&studies_, &StudyList::rowsInserted, this, pickFirst);
    connect(&studies_, &StudyList::modelReset, this, pickFirst);
    connect(&studies_.job(), &StudyJob::stateChanged, this, &StudyPanel::showState);
    connect(remove_, &QAction::triggered, this, [this] {
        try {
            studies_.remove(pickedRow());
            Q_EMIT pickChanged();
        } catch (const InputError& error) {
            workspace_.messages.reject(error.what());
        }
    });
}

QPushButton* StudyPanel::addStarter(const QString& id, const QString& text, const QString& help,
                                    StudyKind kind, bool asks) {
    auto* button = named(new QPushButton(text), id);
    button->setToolTip("<p>" + help + "</p>");
    starters_ << button;
    connect(button, &QPushButton::clicked, this, [this, kind, asks] {
        try {
            asks ? askForStudy(kind) : begin(proposeStudy(kind, basis().spec));
        } catch (const InputError& error) {
            workspace_.messages.reject(error.what());
        }
    });
    return button;
}

void StudyPanel::askForStudy(StudyKind kind) {
    const StudyBasis from = basis();
    StudyDialog dialog(this, kind, from);
    StudyDialog::Draft& draft = drafts_[{kind, from.spec.algorithm, from.spec.instance}];
    if (!draft.isEmpty()) dialog.restore(draft);
    const bool accepted = dialog.exec() == QDialog::Accepted;
    draft = dialog.draft();
    if (accepted) begin(dialog.study());
}

void StudyPanel::edit() try {
    const ListedStudy picked = studies_.studies()[pickedRow()];
    StudyDialog dialog(this, picked.study, picked.folder);
    if (dialog.exec() != QDialog::Accepted) return;
    Study study = dialog.study();
    if (dialog.goesOn()) return studies_.job().start(study, picked.folder);
    study.spec.devices = devicesOrAuto(study.spec.devices);
    begin(study);
} catch (const InputError& error) {
    workspace_.messages.reject(error.what());
}

StudyBasis StudyPanel::basis() const {
    // The welcome's search runs on one thread for a millisecond, so a study of it would show nothing.
    if (workspace_.hasWelcomeSetup()) {
        StudyBasis demo{demoSpec(), std::nullopt};
        demo.spec.algorithm = "annealed-ils";
        return demo;
    }
    const Setup& setup = workspace_.setup;
    StudyBasis made{setup.loaded() ? setup.spec() : demoSpec(), setup.problem()};
    made.spec.algorithm = setup.algorithm().name;
    if (const auto& run = workspace_.controller.frame().snapshot; run && run->iterations > 0)
        made.secondsPerIteration = run->seconds / static_cast<double>(run->iterations);
    return made;
}

void StudyPanel::begin(const Study& study) {
    try {
        studies_.begin(study,
                       study.spec.devices == RunSpec().devices ? basis().spec.devices : study.spec.devices);
    } catch (const InputError& error) {
        workspace_.messages.reject(error.what());
    }
}

int StudyPanel::pickedRow() const {
    return view_->currentIndex().row();
}

void StudyPanel::showEvent(QShowEvent* /*event*/) {
    studies_.fill();
    try {
        const auto [spec, problem, secondsPerIteration] = basis();
        subject_->setText(estimateText(proposeStudy(StudyKind::speedup, spec), secondsPerIteration) +
                          ", for " + toQString(spec.algorithm) + " on " +
                          QFileInfo(toQString(spec.instance)).fileName() +
                          (workspace_.hasWelcomeSetup() ? ", until you set up a run on the Watch tab."
                                                        : " as it is set up on the Watch tab."));
    } catch (const InputError&) {
        subject_->setText("A new study begins with the set-up on the Watch tab.");
    }
}

void StudyPanel::showState() {
    for (QPushButton* button : starters_) button->setEnabled(!studies_.job().isOn());
    const ListedStudy* picked = pickedRow() >= 0 ? &studies_.studies()[pickedRow()] : nullptr;
    remove_->setEnabled(picked != nullptr && !picked->isLesson &&
                        !(studies_.job().isOn() && picked->folder == studies_.job().folder()));
}

}  // namespace heuriscope::ui
