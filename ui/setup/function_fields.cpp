#include "ui/setup/function_fields.hpp"

#include <QLineEdit>

#include "engine/problems/formula/formula.hpp"
#include "engine/storage/instances/point_file.hpp"
#include "ui/setup/data_field.hpp"
#include "ui/setup/formula_editor.hpp"
#include "ui/support/format.hpp"
#include "ui/widgets/parameter_form.hpp"
#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {
namespace {

std::vector<Parameter> functionFields() {
    return {wholeParameter("dimension", "Dimension", "How many variables there are.", 1, kMostDimensions, 2),
            choiceParameter("shifted", "Shifted", "Moves the optimum to a random place in the domain.",
                            {"no", "yes"}, "no")};
}

std::vector<Parameter> bbobFields() {
    return {wholeParameter("bbobDimension", "Dimension", "How many variables there are.", 2,
                           kMostBbobDimensions, 2),
            wholeParameter("bbobInstance", "Instance", "Each instance has its own optimum and rotations.", 1,
                           kMostBbobInstances, 1)};
}

}  // namespace

FunctionFields::FunctionFields()
    : Section({}),
      form_(adopt(new ParameterForm(functionFields(), 2))),
      bbobForm_(adopt(new ParameterForm(bbobFields(), 2))),
      own_(new QWidget),
      formula_(new FormulaEditor),
      bounds_(named(new QLineEdit, "bounds", "Bounds")),
      data_(new DataField),
      start_(named(new QLineEdit, "startPoint", "Starting point")),
      problem_(named(makeWrappingLabel("problem"), "formulaProblem")) {
    bounds_->setToolTip(
        "<p>LOWER:UPPER for each variable in turn, between commas. The last holds for all that remain, and "
        "equal bounds fix a variable. An end may be a constant such as -2*pi.</p>");
    layOut(own_, makeColumn({captioned("Formula", formula_), problem_, captioned("Bounds", bounds_),
                             captioned("Data file", data_)},
                            4));
    column()->addWidget(own_);
    column()->addWidget(form_);
    column()->addWidget(bbobForm_);
    bbobForm_->hide();
    start_->setPlaceholderText("random");
    start_->setToolTip("<p>A number for each variable, between commas, or one for all.</p>");
    column()->addLayout(captioned("Starting point", start_));

    connect(formula_, &FormulaEditor::textChanged, this, &Section::edited);
    connect(bounds_, &QLineEdit::textChanged, this, &Section::edited);
    connect(data_, &DataField::changed, this, &Section::edited);
    connect(formula_, &FormulaEditor::submitted, this, &Section::submitted);
    connect(bounds_, &QLineEdit::returnPressed, this, &Section::submitted);
    connect(start_, &QLineEdit::textChanged, this, &Section::edited);
    connect(start_, &QLineEdit::returnPressed, this, &Section::submitted);
    connect(this, &Section::edited, this, &FunctionFields::check);
    check();
}

void FunctionFields::present(const RunSpec& spec) {
    data_->setFile(spec.data, spec.columns);
    if (formula_->toPlainText() != toQString(spec.formula)) formula_->setPlainText(toQString(spec.formula));
    bounds_->setText(toQString(spec.bounds));
    start_->setText(toQString(pointText(spec.startPoint)));
}

void FunctionFields::fill(RunSpec& spec) const {
    spec.formula = formula_->toPlainText().toStdString();
    spec.bounds = bounds_->text().toStdString();
    spec.data = data_->file();
    spec.instance = name().text();
    spec.startPoint = parsePoint(start_->text().toStdString());
    if (name_.facts != nullptr) return;
    const DataTable& table = data_->table();
    static_cast<void>(FunctionProblem(spec.instance, spec.formula, spec.bounds, &table));
}

void FunctionFields::setName(const FunctionName& name) {
    name_ = name;
    own_->setVisible(name.facts == nullptr);
    form_->findChild<QWidget*>("shifted")->setEnabled(name.facts != nullptr);
    form_->setVisible(!name.isBbob() && !name.isBlackBox());
    bbobForm_->setVisible(name.isBbob());
    ParameterValues values;
    values.set("dimension", std::int64_t{name.dimension});
    values.set("shifted", name.shifted ? "yes" : "no");
    if (name.isBbob()) {
        values.set("bbobDimension", std::int64_t{name.dimension});
        values.set("bbobInstance", std::int64_t{name.instance});
    }
    form_->setValues(values);
    bbobForm_->setValues(values);
}

FunctionName FunctionFields::name() const {
    if (name_.isBlackBox()) return name_;
    const ParameterValues values = (name_.isBbob() ? bbobForm_ : form_)->values();
    if (name_.isBbob())
        return {.facts = name_.facts,
                .dimension = values.getInt("bbobDimension"),
                .instance = values.getInt("bbobInstance")};
    return {name_.facts, values.getInt("dimension"), values.get<std::string>("shifted") == "yes",
            name_.shiftSeed};
}

void FunctionFields::check() {
    int dimension = 0;
    try {
        dimension = name().dimension;
    } catch (const InputError&) {
        return;  // The form says what is wrong.
    }
    QStringList problems;
    try {
        static_cast<void>(parseFormula(formula_->toPlainText().toStdString(), dimension, data_->table()));
        formula_->mark(nullptr);
    } catch (const FormulaError& mistake) {
        formula_->mark(&mistake);
        problems << toQString(mistake.cause);
    } catch (const InputError&) {
        formula_->mark(nullptr);  // The data field says what is wrong.
    }
    try {
        static_cast<void>(parseBounds(bounds_->text().toStdString(), dimension));
        setLookFlag(bounds_, "invalid", false);
    } catch (const InputError& error) {
        setLookFlag(bounds_, "invalid", true);
        problems << error.what();
    }
    setOptionalText(problem_, problems.join('\n'));
}

}  // namespace heuriscope::ui
