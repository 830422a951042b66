#include "ui/panels/generate_dialog.hpp"

#include <QDialog>
#include <QDialogButtonBox>
#include <QPushButton>
#include <QVBoxLayout>

#include "engine/problem/drawing.hpp"
#include "ui/panels/parameter_form.hpp"

namespace heuriscope::ui {

std::optional<Instance> askForGeneratedInstance(QWidget* parent) {
    QDialog dialog(parent);
    dialog.setWindowTitle("Generate an instance");
    auto* form = new ParameterForm(
        {choiceParameter("pattern", "Pattern", "How the cities lie.", namesIn(kPatternNames), "uniform"),
         wholeParameter("cities", "Cities", "How many there are, with the depot.", 4, 1e6, 60),
         wholeParameter("seed", "Seed", "The same seed gives the same cities.", 0, 9e15, 1)},
        3);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* accept = buttons->addButton("Generate", QDialogButtonBox::AcceptRole);
    accept->setProperty("class", "primary");
    accept->setDefault(true);
    auto* column = new QVBoxLayout(&dialog);
    column->setSpacing(14);
    column->addWidget(form);
    column->addWidget(buttons);
    QObject::connect(form, &ParameterForm::edited, accept, [=] { accept->setEnabled(form->isValid()); });
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    if (dialog.exec() != QDialog::Accepted) return std::nullopt;
    const ParameterValues values = form->values();
    return generateInstance(values.chosen("pattern", kPatternNames), values.whole("cities"),
                            static_cast<std::uint64_t>(values.get<std::int64_t>("seed")));
}

}  // namespace heuriscope::ui
