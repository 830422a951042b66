#include "ui/studies/study_dialog.hpp"

#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

#include "engine/algorithms/registry.hpp"
#include "engine/study/design/proposals.hpp"
#include "engine/study/design/tuning_space.hpp"
#include "engine/study/files/instance_paths.hpp"
#include "engine/study/files/wildcards.hpp"
#include "engine/study/runner.hpp"
#include "ui/studies/factor_text.hpp"
#include "ui/support/background.hpp"
#include "ui/support/format.hpp"
#include "ui/widgets/parameter_form.hpp"
#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {
namespace {

constexpr const char* kNothing = "nothing";
constexpr const char* kAllSliders = "all sliders";

std::vector<Parameter> fieldsFor(const Study& study) {
    const bool timing = study.kind == StudyKind::speedup;
    const bool tuning = study.kind == StudyKind::tuning;
    std::vector<Parameter> fields{
        wholeParameter("seeds", timing ? "Repeats" : (tuning ? "Seeds for the check" : "Seeds"),
                       "How many runs each set-up gets.", 1, 1e5, study.seeds),
        realParameter("time", timing ? "Seconds on one core" : "Seconds a run",
                      "A run stops after searching this long.", 0.001, 1e6),
        wholeParameter("iterations", "Iterations a run",
                       "Runs with no time limit repeat exactly, and may run side by side.", 1, 9e15)};
    if (!timing)
        fields.push_back(wholeParameter("evaluations", "Evaluations a run",
                                        "The usual budget for comparing algorithms on functions.", 1, 9e15));
    if (tuning)
        fields.push_back(realParameter("budget", "Seconds in all", "For the race and the check together.", 1,
                                       1e7, study.budget));
    if (timing || tuning) return fields;
    fields.push_back(
        realParameter("target", "Target cost", "A run stops at this cost or lower.", -1e300, 1e300));
    fields.push_back(
        choiceParameter("measure", "Compare by", "Lower is better, except for a formula that is maximised.",
                        namesIn(kMeasureNames), std::string(nameIn(kMeasureNames, study.measures.front()))));
    return fields;
}

/// Calls `visit` with the name of each field that holds a stop rule, and that rule.
void forEachRule(auto& stop, const auto& visit) {
    visit("time", stop.seconds);
    visit("iterations", stop.iterations);
    visit("evaluations", stop.evaluations);
    visit("target", stop.target);
}

bool hasBudget(const StopRules& stop) {
    return stop.seconds || stop.iterations || stop.evaluations;
}

QString adviceOn(const Study& study) {
    const StopRules& stop = study.spec.stop;
    if (!stop.iterations || study.kind == StudyKind::speedup) return {};
    if (study.kind == StudyKind::tuning)
        return "No candidate gets more evaluations than the defaults make in these iterations.";
    const auto changesWork = [](const Factor& factor) {
        return std::ranges::count(words("algorithm population islands searches"), factor.name) > 0;
    };
    return !stop.seconds && !stop.evaluations && std::ranges::any_of(study.factors, changesWork)
               ? "These set-ups do unequal work in an iteration. To name a winner, give them equal "
                 "evaluations or seconds."
               : "";
}

/// A window does not grow by itself for a label that wraps.
void showRemark(QLabel* label, const QString& text) {
    setOptionalText(label, text);
    QWidget* dialog = label->window();
    if (!dialog->isVisible()) return;
    dialog->layout()->activate();
    dialog->resize(dialog->width(), std::max(dialog->height(), dialog->heightForWidth(dialog->width())));
}

StudyBasis basisOf(const Study& study) {
    return {study.leavesAlgorithmOpen() ? study.withAlgorithm(candidatesFor(study).front()->name).spec
                                        : study.spec};
}

}  // namespace

QString estimateText(Study study, double secondsPerIteration) {
    settleDevices(study);
    return "About " + formatDuration(estimateSeconds(study, secondsPerIteration));
}

StudyDialog::StudyDialog(QWidget* parent, StudyKind kind, const StudyBasis& basis)
    : StudyDialog(parent, "A new " + toQString(nameIn(kStudyKindNames, kind)) + " study",
                  proposeStudy(kind, basis.spec), basis, {}) {
    note_->setText("All else is as on the Watch tab: the algorithm, its other parameters and the devices.");
}

StudyDialog::StudyDialog(QWidget* parent, const Study& study, const QString& folder)
    : StudyDialog(parent, "Edit the study",
                  folder.isEmpty() ? study : withInstances(study, relativeTo(folder.toStdString())),
                  basisOf(study), folder) {
    note_->setText(folder.isEmpty()
                       ? "It starts as a study of your own; the original stays as it is."
                       : "Runs that are done stay, and only new seeds, values and instances are run.");
}

StudyDialog::StudyDialog(QWidget* parent, const QString& heading, Study base, StudyBasis basis,
                         const QString& folder)
    : FormDialog(parent, heading, "Start"),
      base_(std::move(base)),
      basis_(std::move(basis)),
      folder_(folder.toStdString()),
      title_(named(new QLineEdit(toQString(base_.title)), "title")),
      instances_(named(new QPlainTextEdit(this), "instances")),
      form_(new ParameterForm(fieldsFor(base_), 3, "none")),
      note_(makeWrappingLabel("note")),
      estimate_(named(makeLabel({}, "title"), "estimate")),
      advice_(named(makeWrappingLabel(""), "advice")),
      problem_(named(makeWrappingLabel("problem"), "problem")) {
    setMinimumWidth(40 * fontMetrics().height() * 4 / 5);
    fields().addLayout(captioned("Title", title_));
    addFactorRows();
    for (const std::string& instance : base_.allInstances()) instances_->appendPlainText(toQString(instance));
    instances_->setTabChangesFocus(true);
    instances_->setFixedHeight(5 * fontMetrics().height());
    instances_->setVisible(base_.kind != StudyKind::speedup);
    if (base_.kind != StudyKind::speedup)
        fields().addLayout(captioned(
            "Instances, one on each line: files, wildcards, bundled names or functions", instances_));
    ParameterValues values;
    forEachRule(base_.spec.stop, [&values](const char* name, const auto& rule) {
        if (rule) values.set(name, *rule);
    });
    form_->setValues(values);
    addForm(form_);
    for (QLabel* label : {note_, estimate_, advice_, problem_}) fields().addWidget(label);
    connect(form_, &ParameterForm::edited, this, &StudyDialog::check);
    connect(instances_, &QPlainTextEdit::textChanged, this, &StudyDialog::check);
    check();
}

void StudyDialog::addFactorRows() {
    const bool tuning = base_.kind == StudyKind::tuning;
    QStringList names;
    for (const std::string& name : variablesOf(base_.kind, basis_.spec)) names << toQString(name);
    for (const Factor& factor : base_.factors) names << toQString(factor.name);
    names.removeDuplicates();
    const std::size_t rows = tuning ? std::max<std::size_t>(base_.factors.size() + 1, 3)
                                    : (base_.kind == StudyKind::sweep ? 2 : 1);
    for (std::size_t row = 0; row < rows; ++row) {
        const char* none = tuning && row == 0 ? kAllSliders : kNothing;
        const char* caption = tuning ? "Tune" : (base_.kind == StudyKind::speedup ? "Over" : "Vary");
        addFactorRow(row == 0 ? caption : "and", QStringList{none} + names,
                     row < base_.factors.size() ? toQString(base_.factors[row].name) : none);
    }
}

void StudyDialog::addFactorRow(const QString& caption, const QStringList& names, const QString& first) {
    const QString number = QString::number(factors_.size() + 1);
    const FactorRow row{makeComboBox("factor" + number, caption), named(new QLineEdit, "values" + number)};
    factors_.push_back(row);
    row.name->addItems(names);
    row.name->setCurrentText(first);
    showValues(row);
    const char* help = base_.kind == StudyKind::tuning ? "Values with commas between, or a range: 0.1 to 0.9"
                                                       : "Values, with commas between";
    fields().addLayout(makeRow({{captioned(caption, row.name), 1}, {captioned(help, row.values), 2}}));
    connect(row.name, &QComboBox::currentIndexChanged, this, [this, row] {
        showValues(row);
        check();
    });
    connect(row.values, &QLineEdit::textChanged, this, [this, row](const QString& text) {
        if (row.values->isEnabled()) typedValues_[row.name->currentText()] = text;
        check();
    });
}

void StudyDialog::showValues(const FactorRow& row) const {
    const QString name = row.name->currentText();
    const bool isFactor = row.name->currentIndex() > 0;
    Factor factor = factorBefore(name.toStdString());
    Factor usual{factor.name};
    if (isFactor && base_.kind == StudyKind::tuning) {
        const Parameter& parameter = findAlgorithm(basis_.spec.algorithm).parameter(factor.name);
        const auto* routes = basis_.problem ? basis_.problem->as<RoutingProblem>() : nullptr;
        usual = Factor::of(factor.name, parameter.choices);
        if (parameter.choices.empty())
            usual.range = usualRange(parameter, basis_.spec, routes != nullptr ? routes->size() : 0);
    } else if (isFactor && factor.levels.empty()) {
        factor = Factor::of(factor.name, proposeValues(base_.kind, basis_.spec, factor.name, basis_.problem));
    }
    row.values->setEnabled(isFactor);
    row.values->setPlaceholderText(valuesText(usual));
    row.values->setText(typedValues_.value(name, valuesText(factor)));
    row.values->setCursorPosition(0);
}

Factor StudyDialog::factorBefore(const std::string& name) const {
    const auto found = std::ranges::find(base_.factors, name, &Factor::name);
    return found != base_.factors.end() ? *found : Factor{name};
}

void StudyDialog::readNumbers(Study& study) const {
    const ParameterValues values = form_->values();
    forEachRule(study.spec.stop, [&values]<class T>(const char* name, std::optional<T>& rule) {
        if (values.has(name))
            rule = values.isAutomatic(name) ? std::nullopt : std::optional(values.get<T>(name));
    });
    if (hasBudget(base_.spec.stop) && !hasBudget(study.spec.stop))
        throw InputError("give the seconds, the iterations or the evaluations of a run");
    study.seeds = values.getInt("seeds");
    if (values.has("budget")) study.budget = values.get<double>("budget");
    if (values.has("measure") && values.chosen("measure", kMeasureNames) != study.measures.front())
        study.measures = {values.chosen("measure", kMeasureNames)};
}

Study StudyDialog::study() const {
    Study made = base_;
    if (!title_->text().trimmed().isEmpty()) made.title = printable(title_->text().trimmed().toStdString());
    made.factors.clear();
    for (const FactorRow& row : factors_) {
        if (row.values->isEnabled())
            made.factors.push_back(
                parseFactor(factorBefore(row.name->currentText().toStdString()), row.values->text()));
    }
    std::vector<std::string> instances;
    for (const QString& line : instances_->toPlainText().split('\n')) {
        if (!line.trimmed().isEmpty()) instances.push_back(line.trimmed().toStdString());
    }
    if (instances != base_.allInstances()) made.instances = instances;
    made.spec.instance = instances.empty() ? "" : instances.front();
    readNumbers(made);
    made = withInstancesFound(std::move(made), folder_);
    validate(made);
    return made;
}

StudyDialog::Draft StudyDialog::draft() const {
    Draft texts{{instances_->objectName(), instances_->toPlainText()}};
    for (const auto* choice : findChildren<QComboBox*>()) texts[choice->objectName()] = choice->currentText();
    for (const auto* line : findChildren<QLineEdit*>()) texts[line->objectName()] = line->text();
    return texts;
}

void StudyDialog::restore(const Draft& draft) {
    for (auto* choice : findChildren<QComboBox*>()) choice->setCurrentText(draft[choice->objectName()]);
    for (auto* line : findChildren<QLineEdit*>()) line->setText(draft[line->objectName()]);
    instances_->setPlainText(draft[instances_->objectName()]);
}

void StudyDialog::check() {
    ++edits_;
    startsAnew_ = false;
    QString problem;
    QString advice;
    estimate_->clear();
    try {
        const Study made = study();
        const std::size_t count = made.allInstances().size();
        estimate_->setText(estimateText(made, basis_.secondsPerIteration) +
                           (count > 1 ? QString(" on %1 instances").arg(count) : "") +
                           (goesOn() ? ", less what is done" : ""));
        advice = adviceOn(made);
    } catch (const InputError& error) {
        problem = error.what();
    }
    showRemark(advice_, advice);
    showRemark(problem_, form_->isValid() ? problem : QString());
    acceptButton().setText(goesOn() ? "Run what is new" : "Start");
    acceptButton().setEnabled(problem.isEmpty());
}

void StudyDialog::accept() try {
    const auto read = [made = study(), folder = goesOn() ? folder_ : ""] {
        try {
            checkStudy(made, folder);
            return QString();
        } catch (const OtherStudy& other) {
            return toQString(other.reason);
        }
    };
    acceptButton().setEnabled(false);
    attemptInBackground(
        this, read,
        [this, edits = edits_](const QString& reason) {
            if (edits == edits_) reason.isEmpty() ? FormDialog::accept() : offerNewStudy(reason);
        },
        [this, edits = edits_](const QString& problem) {
            if (edits != edits_) return;
            showRemark(problem_, problem);
            acceptButton().setEnabled(true);  // The file may be mended, with no change here.
        });
} catch (const InputError&) {
    check();
}

void StudyDialog::offerNewStudy(const QString& reason) {
    startsAnew_ = true;
    estimate_->setText(estimate_->text().section(", less", 0, 0));
    showRemark(advice_, "This cannot go on in the same folder: " + reason +
                            ". It can start as a new study, and the old one stays as it is.");
    acceptButton().setText("Start as a new study");
    acceptButton().setEnabled(true);
}

}  // namespace heuriscope::ui
