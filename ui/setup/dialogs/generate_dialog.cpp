#include "ui/setup/dialogs/generate_dialog.hpp"

#include "engine/problems/routing/drawing.hpp"
#include "ui/widgets/form_dialog.hpp"
#include "ui/widgets/parameter_form.hpp"

namespace heuriscope::ui {

std::optional<Instance> askForGeneratedInstance(QWidget* parent) {
    FormDialog dialog(parent, "Generate an instance", "Generate");
    auto* form = new ParameterForm(
        {choiceParameter("pattern", "Pattern", "How the cities lie.", namesIn(kPatternNames), "uniform"),
         wholeParameter("cities", "Cities", "How many there are, with the depot.", 4, 1e6, 60),
         wholeParameter("seed", "Seed", "The same seed gives the same cities.", 0, 9e15, 1)},
        3);
    dialog.addForm(form);
    if (dialog.exec() != QDialog::Accepted) return std::nullopt;
    const ParameterValues values = form->values();
    return generateInstance(values.chosen("pattern", kPatternNames), values.getInt("cities"),
                            static_cast<std::uint64_t>(values.get<std::int64_t>("seed")));
}

}  // namespace heuriscope::ui
