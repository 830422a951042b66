#include "ui/studies/study_panel.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QListView>
#include <QPushButton>

#include "engine/study/design/proposals.hpp"
#include "ui/support/format.hpp"
#include "ui/theme/icons.hpp"
#include "ui/widgets/run_delegate.hpp"
#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {

StudyPanel::StudyPanel(StudyList& studies, std::function<StudyBasis()> basis)
    : studies_(studies),
      basis_(std::move(basis)),
      subject_(makeWrappingLabel("note")),
      view_(makeListView("studies", "Studies and lessons", studies)),
      remove_(makeAction(this, "deleteStudy", "Move to the trash", QKeySequence::Delete)) {
    setFocusProxy(view_);
    remove_->setIcon(themedIcon("delete"));
    view_->addAction(remove_);
    QPushButton* speedup =
        addStarter("measureSpeedup", "Measure speedup",
                   "Times the same work on one core, all cores and each GPU.", StudyKind::speedup, false);
    speedup->setProperty("class", "primary");
    auto* others = new QHBoxLayout;
    others->addWidget(addStarter("newSpeedup", "Speedup…", "The same, over sizes that you choose.",
                                 StudyKind::speedup, true));
    others->addWidget(addStarter("newSweep", "Sweep…",
                                 "Compares values of one or two parameters over many seeds.",
                                 StudyKind::sweep, true));
    others->addWidget(addStarter("newTuning", "Tune…",
                                 "Races settings against each other, and checks the winner.",
                                 StudyKind::tuning, true));
    auto* heading = new QHBoxLayout;
    heading->addWidget(makeLabel("STUDIES AND LESSONS", "heading"), 1);
    heading->addWidget(makeButton(remove_));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(kMargin, 10, kMargin, 4);
    column->setSpacing(6);
    column->addWidget(makeLabel("NEW STUDY", "heading"));
    column->addWidget(speedup);
    column->addWidget(subject_);
    column->addLayout(others);
    column->addLayout(heading);
    column->addWidget(view_);

    connect(view_->selectionModel(), &QItemSelectionModel::currentChanged, this, [this] {
        if (pickedRow() >= 0) studies_.load(pickedRow());
        showState();
        Q_EMIT pickChanged();
    });
    const auto pickFirst = [this] { view_->setCurrentIndex(studies_.index(0)); };
    connect(&studies, &StudyList::rowsInserted, this, pickFirst);
    connect(&studies, &StudyList::modelReset, this, pickFirst);
    connect(&studies.job(), &StudyJob::stateChanged, this, &StudyPanel::showState);
    connect(remove_, &QAction::triggered, this, [this] {
        try {
            studies_.remove(pickedRow());
            Q_EMIT pickChanged();
        } catch (const InputError& error) {
            Q_EMIT failed(error.what());
        }
    });
}

QPushButton* StudyPanel::addStarter(const QString& id, const QString& text, const QString& help,
                                    StudyKind kind, bool asks) {
    auto* button = new QPushButton(text);
    button->setObjectName(id);
    button->setToolTip("<p>" + help + "</p>");
    starters_ << button;
    connect(button, &QPushButton::clicked, this, [this, kind, asks] {
        try {
            if (!asks) return begin(proposeStudy(kind, basis_().spec));
            StudyDialog dialog(this, kind, basis_());
            if (dialog.exec() == QDialog::Accepted) begin(dialog.study());
        } catch (const InputError& error) {
            Q_EMIT failed(error.what());
        }
    });
    return button;
}

void StudyPanel::begin(const Study& study) {
    try {
        studies_.begin(study,
                       study.spec.devices == RunSpec().devices ? basis_().spec.devices : study.spec.devices);
    } catch (const InputError& error) {
        Q_EMIT failed(error.what());
    }
}

int StudyPanel::pickedRow() const {
    return view_->currentIndex().row();
}

void StudyPanel::showEvent(QShowEvent* /*event*/) {
    studies_.fill();
    try {
        const StudyBasis basis = basis_();
        subject_->setText(
            estimateText(proposeStudy(StudyKind::speedup, basis.spec), basis.secondsPerIteration) + ", for " +
            toQString(basis.spec.algorithm) + " on " + QFileInfo(toQString(basis.spec.instance)).fileName() +
            " as it is set up on the Watch tab.");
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
