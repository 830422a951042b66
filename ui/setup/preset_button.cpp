#include "ui/setup/preset_button.hpp"

#include <QInputDialog>
#include <QMenu>

#include "ui/setup/presets.hpp"
#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {

PresetButton::PresetButton(std::function<ParameterValues()> values) : values_(std::move(values)) {
    setObjectName("presets");
    setProperty("class", "link");
    setText("Presets");
    setPopupMode(InstantPopup);
    setMenu(new QMenu(this));
    connect(menu(), &QMenu::aboutToShow, this, &PresetButton::fillMenu);
}

void PresetButton::fillMenu() {
    menu()->clear();
    qDeleteAll(menu()->findChildren<QMenu*>());
    menu()->addAction(algorithm_->isPublished ? "The paper's values" : "The defaults", this,
                      [this] { Q_EMIT picked({}); });
    const Presets presets = presetsOf(algorithm_->name);
    for (const auto& preset : presets)
        menu()->addAction(menuText(preset.first), this, [this, preset] { Q_EMIT picked(preset.second); });
    menu()->addSeparator();
    QAction* save = menu()->addAction("Save these as…");
    try {
        connect(save, &QAction::triggered, this, [this, values = values_()] { saveAs(values); });
    } catch (const InputError&) {
        save->setEnabled(false);  // The field says what is wrong.
    }
    QMenu* deleting = menu()->addMenu("Delete");
    deleting->setEnabled(!presets.empty());
    for (const auto& preset : presets)
        deleting->addAction(menuText(preset.first), this,
                            [this, preset] { deletePreset(algorithm_->name, preset.first); });
}

void PresetButton::saveAs(const ParameterValues& values) {
    const QString name = QInputDialog::getText(this, "Save a preset", "Its name:").simplified();
    if (!name.isEmpty()) savePreset(algorithm_->name, name, values);
}

}  // namespace heuriscope::ui
