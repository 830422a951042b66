#include "ui/widgets/parameter_form.hpp"

#include <QGridLayout>
#include <QLineEdit>
#include <algorithm>

#include "ui/support/format.hpp"
#include "ui/widgets/fold.hpp"
#include "ui/widgets/parameter_slider.hpp"
#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {

namespace {

/// In rows of even length.
int columnsOfSwitches(const std::vector<Parameter>& parameters) {
    constexpr qsizetype kLettersInRow = 46;
    qsizetype count = 0;
    qsizetype longest = 1;
    for (const Parameter& parameter : parameters) {
        if (!parameter.isSwitch) continue;
        ++count;
        longest = std::max(longest, toQString(parameter.label).size() + 1);
    }
    const qsizetype rows =
        std::max<qsizetype>(count - 1, 0) / std::max<qsizetype>(kLettersInRow / longest, 1) + 1;
    return static_cast<int>((count + rows - 1) / rows);
}

}  // namespace

ParameterForm::ParameterForm(const std::vector<Parameter>& parameters, int columns, QString automaticWord)
    : automaticWord_(std::move(automaticWord)), problem_(makeWrappingLabel("problem")) {
    // Switches are for experts, unless there is no slider to play with.
    const bool hasSlider =
        std::ranges::any_of(parameters, [](const Parameter& one) { return one.slider.has_value(); });
    std::vector<Parameter> plain;
    std::vector<Parameter> expert;
    for (Parameter parameter : parameters) {
        if (parameter.isSwitch) parameter.secondary = hasSlider;
        (parameter.secondary ? expert : plain).push_back(std::move(parameter));
    }
    QBoxLayout* column = makeColumn({addPart(plain, columns)}, 4);
    layOut(this, column);
    if (!expert.empty()) {
        QWidget* others = layOut(new QWidget, addPart(expert, columns));
        more_ = makeFold("more", "More parameters", others);
        column->addWidget(more_);
        column->addWidget(others);
    }
    column->addWidget(problem_);
    setValues({});
    showChosen({});
    leaveOut({});
}

QLayout* ParameterForm::addPart(const std::vector<Parameter>& parameters, int columns) {
    QBoxLayout* part = makeColumn({}, 6);
    const auto addGrid = [part](int across, int down) {
        auto* grid = new QGridLayout;
        grid->setHorizontalSpacing(across);
        grid->setVerticalSpacing(down);
        part->addLayout(grid);
        return grid;
    };
    QGridLayout* sliders = addGrid(0, 3);
    QGridLayout* fields = addGrid(6, 4);
    QGridLayout* switches = addGrid(3, 3);
    for (const Parameter& parameter : parameters) {
        QWidget* cell = parameter.slider ? addSlider(parameter) : addField(parameter);
        Field& field = fields_.back();
        field.grid = parameter.slider ? sliders : (parameter.isSwitch ? switches : fields);
        if (field.grid == fields) cell = layOut(new QWidget, captioned(toQString(parameter.label), cell));
        if (!parameter.slider) field.columns = parameter.isSwitch ? columnsOfSwitches(parameters) : columns;
        field.cell = cell;
        field.grid->addWidget(cell, 0, 0);  // `leaveOut` gives it its place.
    }
    return part;
}

QWidget* ParameterForm::addSlider(const Parameter& parameter) {
    auto* slider = new ParameterSlider(parameter);
    QWidget* field = withLook(addField(parameter), "beside");
    fields_.back().slider = slider;
    QLabel* label = makeLabel(toQString(parameter.label), "note");
    label->setBuddy(field);
    field->setFixedWidth(84);
    connect(slider, &QSlider::valueChanged, this, [this, slider, line = fields_.back().line] {
        line->setText(slider->text());
        Q_EMIT tuned();
    });
    QWidget* cell =
        layOut(new QWidget, makeRow({{makeColumn({label, slider}, 1), 1}, {field, 0, Qt::AlignBottom}}, 8));
    cell->setToolTip(field->toolTip());
    return cell;
}

void ParameterForm::leaveOut(const std::set<std::string>& names) {
    std::map<QGridLayout*, int> filled;
    for (const Field& field : fields_) {
        const bool isShown = !names.contains(field.parameter.name) ||
                             field.text() != toQString(toText(field.parameter.defaultValue));
        field.cell->setVisible(isShown);
        if (!isShown) continue;
        const int place = filled[field.grid]++;
        field.grid->removeWidget(field.cell);
        field.grid->addWidget(field.cell, place / field.columns, place % field.columns);
        field.grid->setColumnStretch(place % field.columns, 1);
    }
}

QWidget* ParameterForm::addField(const Parameter& parameter) {
    Field& field = fields_.emplace_back(Field{parameter});
    QWidget* widget = nullptr;
    if (parameter.isSwitch) {
        widget = field.toggle = withLook(new QToolButton, "switch");
        field.toggle->setText(toQString(parameter.label));
        field.toggle->setCheckable(true);
        field.toggle->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(field.toggle, &QToolButton::toggled, this, &ParameterForm::check);
        connect(field.toggle, &QToolButton::clicked, this, &ParameterForm::tuned);
    } else if (parameter.type == Parameter::Type::choice) {
        widget = field.choice = makeComboBox({}, {});
        if (parameter.allowsAutomatic()) field.choice->addItem("auto");
        for (const std::string& choice : parameter.choices) field.choice->addItem(toQString(choice));
        connect(field.choice, &QComboBox::currentIndexChanged, this, &ParameterForm::check);
        if (parameter.live) connect(field.choice, &QComboBox::activated, this, &ParameterForm::tuned);
    } else {
        widget = field.line = new QLineEdit;
        connect(field.line, &QLineEdit::textChanged, this, &ParameterForm::check);
        connect(field.line, &QLineEdit::returnPressed, this, &ParameterForm::submitted);
    }
    const QString help =
        toQString(parameter.help) + (parameter.live ? " It can change while the search runs." : "");
    widget->setAccessibleDescription(help);
    widget->setToolTip("<p>" + help.toHtmlEscaped() + "</p>");
    return named(widget, toQString(parameter.name), toQString(parameter.label));
}

QString ParameterForm::Field::text() const {
    if (toggle != nullptr) return toQString(parameter.choices.at(toggle->isChecked() ? 0 : 1));
    const QString typed = line != nullptr ? line->text().trimmed() : choice->currentText();
    return typed.isEmpty() ? toQString(toText(parameter.defaultValue)) : typed;
}

void ParameterForm::Field::setText(const QString& text) const {
    if (toggle != nullptr) toggle->setChecked(text == toQString(parameter.choices.front()));
    if (choice != nullptr) choice->setCurrentText(text);
    if (line != nullptr) line->setText(text == "auto" ? QString() : text);
}

ParameterValue ParameterForm::Field::value() const {
    return parameter.parse(text().toStdString());
}

QString ParameterForm::settledText(const Field& field) const {
    return field.text() == "auto" ? toQString(chosen_.text(field.parameter.name)) : field.text();
}

bool ParameterForm::isValid() const {
    return problem_->text().isEmpty();
}

void ParameterForm::setSome(const ParameterValues& values) {
    for (const Field& field : fields_) {
        if (values.has(field.parameter.name)) field.setText(toQString(values.text(field.parameter.name)));
    }
}

ParameterValues ParameterForm::values() const {
    ParameterValues values;
    for (const Field& field : fields_) values.set(field.parameter.name, field.value());
    return values;
}

void ParameterForm::setValues(const ParameterValues& values) {
    for (const Field& field : fields_) {
        const ParameterValue& value =
            values.has(field.parameter.name) ? values.at(field.parameter.name) : field.parameter.defaultValue;
        if (more_ != nullptr && field.parameter.secondary &&
            toText(value) != toText(field.parameter.defaultValue))
            more_->setChecked(true);
        field.setText(toQString(toText(value)));
    }
    check();
}

void ParameterForm::showChosen(const ParameterValues& chosen) {
    chosen_ = chosen;
    for (const Field& field : fields_) {
        if (field.slider != nullptr) field.slider->showValue(settledText(field).toStdString());
        if (field.line == nullptr) continue;
        QString hint = field.parameter.allowsAutomatic() ? automaticWord_
                                                         : toQString(toText(field.parameter.defaultValue));
        if (const std::string found = chosen.text(field.parameter.name);
            field.parameter.allowsAutomatic() && found != "auto") {
            constexpr int kPadding = 16;
            const QString brief = field.parameter.type == Parameter::Type::real
                                      ? QString::number(toQString(found).toDouble(), 'g', 3)
                                      : toQString(found);
            for (const QString& wordier : {brief, QString(automaticWord_ + " " + brief)}) {
                if (field.line->fontMetrics().horizontalAdvance(wordier) + kPadding < field.line->width())
                    hint = wordier;
            }
        }
        field.line->setPlaceholderText(hint);
    }
}

void ParameterForm::check() {
    QStringList problems;
    for (const Field& field : fields_) {
        bool wrong = false;
        try {
            static_cast<void>(field.value());
        } catch (const InputError& error) {
            problems << error.what();
            wrong = true;
        }
        if (field.slider != nullptr) field.slider->showValue(settledText(field).toStdString());
        if (wrong && field.parameter.secondary) more_->setChecked(true);
        if (field.line != nullptr) setLookFlag(field.line, "invalid", wrong);
    }
    setOptionalText(problem_, problems.join('\n'));
    Q_EMIT edited();
}

}  // namespace heuriscope::ui
