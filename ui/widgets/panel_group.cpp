#include "ui/widgets/panel_group.hpp"

#include <algorithm>
#include <utility>

#include "ui/widgets/panel_buttons.hpp"
#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {

PanelGroup::PanelGroup(QWidget* page, WatchLayout& layout)
    : QObject(page),
      layout_(layout),
      reopener_(layOut(new QWidget(page), makeRow({Cell(), makeLabel("Closed:", "note")}, 10))) {
    reopener_->hide();
    connect(&layout, &WatchLayout::panelsChanged, this, &PanelGroup::arrange);
    connect(&layout, &WatchLayout::viewChanged, this, &PanelGroup::arrange);
    connect(&layout, &WatchLayout::presentingChanged, this, &PanelGroup::arrange);
}

QList<QAction*> PanelGroup::add(QWidget* panel, const QString& id, const QString& title) {
    Panel& added = panels_.emplace_back(Panel{panel, id});
    if (id.isEmpty()) return {};
    QAction* reopen = makeCommand(this, id + "Reopen", title, {}, [this, id] { layout_.setOpen(id, true); });
    added.reopen = withLook(makeButton(reopen, Qt::ToolButtonTextOnly), "link");
    reopener_->layout()->addWidget(added.reopen);
    added.close = makeCloseAction(panel, id, layout_);
    return {makeEnlargeAction(panel, id, layout_), added.close};
}

void PanelGroup::offer(const QWidget* panel, bool isOffered) {
    if (std::exchange(std::ranges::find(panels_, panel, &Panel::widget)->isOffered, isOffered) != isOffered)
        arrange();
}

void PanelGroup::arrange() {
    const auto isOpen = [this](const Panel& panel) { return panel.isOffered && layout_.isOpen(panel.id); };
    auto alone = std::ranges::find_if(panels_, [this](const Panel& panel) {
        return panel.isOffered && !panel.id.isEmpty() && panel.id == layout_.enlarged();
    });
    if (alone == panels_.end() && layout_.isPresenting()) alone = std::ranges::find_if(panels_, isOpen);
    const bool canClose = std::ranges::count_if(panels_, isOpen) > 1;
    bool anyClosed = false;
    for (const Panel& panel : panels_) {
        panel.widget->setVisible(alone == panels_.end() ? isOpen(panel) : &panel == &*alone);
        if (panel.close == nullptr) continue;
        const bool isClosed = panel.isOffered && !isOpen(panel);
        panel.close->setEnabled(canClose);
        panel.reopen->setVisible(isClosed);
        anyClosed = anyClosed || isClosed;
    }
    reopener_->setVisible(anyClosed && !layout_.isPresenting());
    for (QWidget* row : rows_) {
        row->setVisible(std::ranges::any_of(panels_, [row](const Panel& panel) {
            return row->isAncestorOf(panel.widget) && !panel.widget->isHidden();
        }));
    }
}

}  // namespace heuriscope::ui
