#include "ui/widgets/script_bars.hpp"

#include <QFileDialog>
#include <QPushButton>

#include "engine/scripts/script.hpp"
#include "ui/support/format.hpp"
#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {
namespace {

/// Each once, and none unless all are known.
QStringList placesOf(const std::vector<ScriptList::Wanted>& wanted) {
    QStringList paths;
    for (const auto& [name, path] : wanted) paths << path;
    paths.removeDuplicates();
    return paths.contains(QString()) ? QStringList() : paths;
}

QString questionOn(const std::vector<ScriptList::Wanted>& wanted) {
    constexpr qsizetype kMostNamed = 4;
    QStringList names = placesOf(wanted);
    const bool areFound = !names.isEmpty();
    for (std::size_t at = 0; !areFound && at < wanted.size(); ++at)
        names << toQString(fileOfScript(wanted[at].name));
    for (QString& name : names) name = (areFound && QFileInfo(name).isDir() ? "in " : "") + name;
    const QString more =
        names.size() > kMostNamed ? QString(" and %1 more").arg(names.size() - kMostNamed) : QString();
    const bool isOne = wanted.size() == 1;
    return QString(isOne ? "This uses the script " : "This uses the scripts ") +
           names.mid(0, kMostNamed).join(", ") + more +
           (isOne ? ". It has not run here, and would have your permissions. Allow it to run?"
                  : ". They have not run here, and would have your permissions. Allow them to run?");
}

}  // namespace

QWidget* makeSolutionBar(ScriptList& scripts) {
    QFrame* bar = withLook(named(new QFrame, "solutionBar"), "card");
    QLabel* text = named(makeWrappingLabel(""), "scriptSolution");
    text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    layOut(bar, makeRow({makeLabel("Best solution", "note"), {text, 1}}, 12), {16, 8, 16, 8})->hide();
    QObject::connect(&scripts, &ScriptList::explained, bar, [bar, text](const QString& solution) {
        constexpr qsizetype kMostLetters = 400;
        text->setText(solution.size() > kMostLetters ? solution.left(kMostLetters) + "…" : solution);
        bar->setVisible(!solution.isEmpty());
    });
    return bar;
}

QWidget* makeScriptBar(ScriptList& scripts) {
    QFrame* bar = withLook(named(new QFrame, "scriptBar"), "card");
    QLabel* question = named(makeWrappingLabel(""), "scriptQuestion");
    question->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* allow = named(new QPushButton, "allowScripts");
    auto* refuse = named(new QPushButton("Not now"), "refuseScripts");
    layOut(bar, makeRow({{question, 1}, allow, refuse}, 8), {14, 6, 6, 6})->hide();
    QObject::connect(&scripts, &ScriptList::wantedChanged, bar, [=, &scripts] {
        question->setText(questionOn(scripts.wanted()));
        allow->setText(placesOf(scripts.wanted()).isEmpty() ? "Find and allow…" : "Allow");
        bar->setVisible(!scripts.wanted().empty());
    });
    QObject::connect(refuse, &QPushButton::clicked, bar, [&scripts] { scripts.want({}, {}); });
    QObject::connect(allow, &QPushButton::clicked, bar, [bar, &scripts] {
        QStringList paths = placesOf(scripts.wanted());
        if (paths.isEmpty() && scripts.wanted().size() > 2) {
            paths << QFileDialog::getExistingDirectory(bar, "Find the folder whose scripts may run");
        } else if (paths.isEmpty()) {
            paths = QFileDialog::getOpenFileNames(bar, "Find the script that may run", {}, kScriptFilter);
        }
        if (!paths.value(0).isEmpty()) scripts.allow(paths);
    });
    return bar;
}

}  // namespace heuriscope::ui
