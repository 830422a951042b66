#include "ui/panels/parameter_form.hpp"

#include <QGridLayout>
#include <QLineEdit>
#include <algorithm>

#include "ui/models/format.hpp"
#include "ui/panels/widgets.hpp"

namespace heuriscope::ui {

ParameterForm::ParameterForm(const std::vector<Parameter>& parameters, int columns, QString automaticWord)
    : automaticWord_(std::move(automaticWord)), problem_(makeWrappingLabel("problem")) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(4);
    column->addWidget(addGrid(parameters, columns, false));
    if (const auto secondary = std::ranges::find_if(parameters, &Parameter::secondary);
        secondary != parameters.end()) {
        QWidget* others = addGrid(parameters, columns, true);
        more_ = new QToolButton;
        more_->setObjectName("more");
        more_->setProperty("class", "link");
        more_->setCheckable(true);
        const auto fold = [this, others, first = toQString(secondary->label)](bool open) {
            others->setVisible(open);
            more_->setText(open ? "Show less" : first + " and more…");
        };
        connect(more_, &QToolButton::toggled, this, fold);
        column->addWidget(others);
        column->addWidget(more_);
        fold(false);
    }
    column->addWidget(problem_);
    setValues({});
    showChosen({});
}

QWidget* ParameterForm::addGrid(const std::vector<Parameter>& parameters, int columns, bool secondary) {
    auto* part = new QWidget;
    auto* grid = new QGridLayout(part);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(6);
    grid->setVerticalSpacing(4);
    int cell = 0;
    for (const Parameter& parameter : parameters) {
        if (parameter.secondary != secondary) continue;
        QWidget* field = addField(parameter);
        field->setToolTip("<p>" + toQString(parameter.help).toHtmlEscaped() + "</p>");
        field->setAccessibleDescription(toQString(parameter.help));
        grid->addLayout(captioned(toQString(parameter.label), field), cell / columns, cell % columns);
        grid->setColumnStretch(cell++ % columns, 1);
    }
    return part;
}

QWidget* ParameterForm::addField(const Parameter& parameter) {
    Field& field = fields_.emplace_back(Field{parameter});
    if (parameter.type == Parameter::Type::choice) {
        field.choice = makeComboBox(toQString(parameter.name), toQString(parameter.label));
        if (parameter.allowsAutomatic()) field.choice->addItem("auto");
        for (const std::string& choice : parameter.choices) field.choice->addItem(toQString(choice));
        connect(field.choice, &QComboBox::currentIndexChanged, this, &ParameterForm::check);
        return field.choice;
    }
    field.line = new QLineEdit;
    field.line->setObjectName(toQString(parameter.name));
    field.line->setAccessibleName(toQString(parameter.label));
    connect(field.line, &QLineEdit::textChanged, this, &ParameterForm::check);
    connect(field.line, &QLineEdit::returnPressed, this, &ParameterForm::submitted);
    return field.line;
}

ParameterValue ParameterForm::Field::value() const {
    const QString text = line != nullptr ? line->text().trimmed() : choice->currentText();
    return text.isEmpty() ? parameter.standard : parameter.parse(text.toStdString());
}

ParameterValues ParameterForm::values() const {
    ParameterValues values;
    for (const Field& field : fields_) values.set(field.parameter.name, field.value());
    return values;
}

void ParameterForm::setValues(const ParameterValues& values) {
    for (const Field& field : fields_) {
        const auto given = values.all().find(field.parameter.name);
        const ParameterValue& value = given != values.all().end() ? given->second : field.parameter.standard;
        const QString text = toQString(toText(value));
        if (field.parameter.secondary && toText(value) != toText(field.parameter.standard))
            more_->setChecked(true);
        if (field.choice != nullptr) field.choice->setCurrentText(text);
        if (field.line != nullptr) field.line->setText(text == "auto" ? QString() : text);
    }
    check();
}

void ParameterForm::showChosen(const ParameterValues& chosen) {
    for (const Field& field : fields_) {
        if (field.line == nullptr) continue;
        QString hint =
            field.parameter.allowsAutomatic() ? automaticWord_ : toQString(toText(field.parameter.standard));
        const auto found = chosen.all().find(field.parameter.name);
        if (field.parameter.allowsAutomatic() && found != chosen.all().end() &&
            found->second != ParameterValue{}) {
            const QString longer = hint + " " + toQString(toText(found->second));
            constexpr int kPadding = 20;
            if (field.line->fontMetrics().horizontalAdvance(longer) + kPadding < field.line->width())
                hint = longer;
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
        if (field.line != nullptr) setLookFlag(field.line, "invalid", wrong);
    }
    setOptionalText(problem_, problems.join('\n'));
    Q_EMIT edited();
}

}  // namespace heuriscope::ui
