#include "ui/setup/algorithm_section.hpp"

#include <QListView>
#include <QStandardItemModel>
#include <utility>

#include "engine/algorithms/registry.hpp"
#include "engine/routing/moves/move_switches.hpp"
#include "engine/scripts/script.hpp"
#include "ui/setup/preset_button.hpp"
#include "ui/support/format.hpp"
#include "ui/theme/theme.hpp"
#include "ui/widgets/parameter_form.hpp"
#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {
namespace {

QStandardItem* makeFamilyHeading(std::string_view name) {
    auto* heading = new QStandardItem(toQString(name).toUpper());
    heading->setFlags(Qt::NoItemFlags);
    heading->setFont(theme().smallFont(QFont::DemiBold));
    return heading;
}

}  // namespace

AlgorithmSection::AlgorithmSection(Setup& setup)
    : Section(QString()),
      setup_(setup),
      picker_(makeComboBox("algorithm", "Algorithm")),
      heading_(makeLabel("ALGORITHM", "heading")),
      pending_(named(makeWrappingLabel("notice"), "pendingAlgorithm")),
      summary_(makeWrappingLabel("note")),
      caveat_(named(makeWrappingLabel("note"), "caveat")),
      presets_(new PresetButton([this] { return form().values(); })) {
    setAccessibleName("Algorithm");
    column()->addLayout(makeRow({{heading_, 1}, presets_}));
    column()->addWidget(picker_);
    column()->addWidget(pending_);
    pending_->hide();
    connect(presets_, &PresetButton::picked, this, [this](const ParameterValues& values) {
        changeFields([&] { form().setValues(values); });
        leaveOutUnused();
        Q_EMIT tuned();
    });
    column()->addWidget(summary_);
    fillPicker();
    column()->addWidget(caveat_);
    connect(this, &Section::edited, this, &AlgorithmSection::showCaveat);
    connect(picker_, &QComboBox::currentIndexChanged, this, &AlgorithmSection::pick);
    connect(picker_, &QComboBox::activated, this, &AlgorithmSection::picked);
    connect(&setup, &Setup::instanceChanged, this, &AlgorithmSection::leaveOutUnused);
    connect(&setup, &Setup::changed, this, &AlgorithmSection::suitProblem);
    connect(&setup, &Setup::algorithmReplaced, this,
            [this] { changeFields([this] { present(setup_.draft()); }); });
    bind(setup, Setup::Part::algorithm);
}

void AlgorithmSection::fillPicker() {
    picker_->addItem("Automatic", kAutomaticAlgorithm);
    picker_->setItemData(0,
                         "The algorithm that best suits the problem, the device and the time, among those "
                         "with every parameter that you have changed.",
                         Qt::ToolTipRole);
    auto& items = dynamic_cast<QStandardItemModel&>(*picker_->model());
    for (const auto& [name, family] : kFamilyNames) {
        items.appendRow(makeFamilyHeading(name));
        std::map<std::string, const Algorithm*> byTitle;
        for (const Algorithm& algorithm : algorithms()) {
            if (algorithm.family == family) byTitle[algorithm.title] = &algorithm;
        }
        for (const auto& [title, algorithm] : byTitle) {
            picker_->addItem(toQString(title), toQString(algorithm->name));
            picker_->setItemData(picker_->count() - 1, "<p>" + toQString(algorithm->summary).toHtmlEscaped(),
                                 Qt::ToolTipRole);
        }
    }
    builtInRows_ = picker_->count();
}

void AlgorithmSection::offerScripts() {
    auto& items = dynamic_cast<QStandardItemModel&>(*picker_->model());
    items.setRowCount(builtInRows_);
    std::vector<const Script*> scripts = openedScripts();
    std::erase_if(scripts, [](const Script* one) { return !one->algorithm || one->code->readTour; });
    const Script* present = findScript(setup_.algorithm().name);
    if (present != nullptr && std::ranges::count(scripts, present->name, &Script::name) == 0)
        scripts.push_back(present);
    if (!scripts.empty()) items.appendRow(makeFamilyHeading("scripts"));
    for (const Script* script : scripts) {
        const std::string& title = script->algorithm->title;
        const auto namesakes =
            std::ranges::count(scripts, title, [](const Script* one) { return one->algorithm->title; });
        picker_->addItem(toQString(namesakes > 1 ? script->name : title), toQString(script->name));
        const QString path =
            script->code ? toQString(script->code->path.string()) : "It has not been opened.";
        picker_->setItemData(picker_->count() - 1, "<p>" + path.toHtmlEscaped(), Qt::ToolTipRole);
        if (forms_.contains(script->name)) continue;
        ParameterForm* form = forms_[script->name] =
            adopt(new ParameterForm(script->algorithm->parameters, 2));
        column()->insertWidget(column()->indexOf(caveat_), form);
    }
    picker_->setMaxVisibleItems(picker_->count());
    suitProblem();
}

void AlgorithmSection::present(const RunSpec& spec) {
    const QSignalBlocker notPicked(picker_);
    offerScripts();
    picker_->setCurrentIndex(picker_->findData(toQString(spec.algorithm)));
    showAlgorithm(setup_.algorithm());
    form().setValues(spec.parameters);
    leaveOutUnused();
}

void AlgorithmSection::fill(RunSpec& spec) const {
    spec.algorithm = picker_->currentData().toString().toStdString();
    spec.parameters = form().values();
}

ParameterForm& AlgorithmSection::form() const {
    return *forms_.at(shown_->name);
}

void AlgorithmSection::showValues(const ParameterValues& some) {
    form().setSome(some);
}

void AlgorithmSection::suitProblem() {
    const auto& items = dynamic_cast<QStandardItemModel&>(*picker_->model());
    const std::optional<Problem>& problem = setup_.problem();
    auto& list = dynamic_cast<QListView&>(*picker_->view());
    // From the end, so that each heading follows its family.
    bool hasMembers = false;
    for (int row = picker_->count() - 1; row > 0; --row) {
        if (picker_->itemData(row).isNull()) {
            list.setRowHidden(row, !std::exchange(hasMembers, false));
            continue;
        }
        const bool suits =
            !problem || findAlgorithm(picker_->itemData(row).toString().toStdString()).takes(*problem);
        items.item(row)->setEnabled(suits);
        list.setRowHidden(row, !suits);
        hasMembers = hasMembers || suits;
    }
}

void AlgorithmSection::showRun(const Frame& frame) {
    form().showChosen(setup_.chosen());
    const bool differs = frame.scene && frame.scene->algorithm->name != shown_->name;
    heading_->setText(differs ? "ALGORITHM OF THE NEXT RUN" : "ALGORITHM");
    setOptionalText(pending_, differs ? "Not started yet. The run on show is by " +
                                            toQString(frame.scene->algorithm->title) + '.'
                                      : QString());
}

/// An algorithm that takes both routes and functions has parameters for only one of the two.
void AlgorithmSection::leaveOutUnused() {
    if (namesScript(shown_->name)) return;
    std::set<std::string> unused{"step-size"};
    if (setup_.hasFunction()) {
        unused = {"start", "neighbours", "local-search"};
        for (const Parameter& move : withMoveSwitches({})) unused.insert(move.name);
    }
    form().leaveOut(unused);
}

void AlgorithmSection::showCaveat() {
    try {
        const bool races = shown_->isAsynchronous(form().values());
        setOptionalText(caveat_, races ? "Asynchronous: a seed need not repeat a run." : "");
    } catch (const InputError&) {
        return;  // The field says what is wrong.
    }
}

void AlgorithmSection::pick() {
    if (picker_->currentIndex() == 0) return setup_.leaveAlgorithmOpen();
    showAlgorithm(findAlgorithm(picker_->currentData().toString().toStdString()));
    leaveOutUnused();
    Q_EMIT edited();
}

/// Only when it is first shown, since every widget slows the start and each change of theme.
void AlgorithmSection::addForm(const Algorithm& algorithm) {
    ParameterForm* added = forms_[algorithm.name] = adopt(new ParameterForm(algorithm.parameters, 2));
    column()->insertWidget(column()->indexOf(caveat_), named(added, toQString(algorithm.name)));
    QWidget* before = picker_;
    for (QWidget* field : added->findChildren<QWidget*>()) {
        if ((field->focusPolicy() & Qt::TabFocus) != 0 && field->window() == window())
            setTabOrder(std::exchange(before, field), field);
    }
}

void AlgorithmSection::showAlgorithm(const Algorithm& algorithm) {
    shown_ = &algorithm;
    if (!forms_.contains(algorithm.name)) addForm(algorithm);
    picker_->setItemText(
        0, picker_->currentIndex() == 0 ? "Automatic: " + toQString(algorithm.title) : "Automatic");
    presets_->setAlgorithm(algorithm);
    summary_->setText(toQString(algorithm.summary));
    summary_->setToolTip("An iteration is " + toQString(algorithm.iteration) + ".");
    for (const auto& [name, form] : forms_) form->setVisible(name == algorithm.name);
}

}  // namespace heuriscope::ui
