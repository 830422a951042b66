#include "ui/watch/panel_area.hpp"

#include <QMenu>
#include <QScrollArea>
#include <algorithm>
#include <span>
#include <utility>

#include "ui/widgets/panel_buttons.hpp"
#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {
namespace {

constexpr int kPanelGap = 8;

QString panelId(const FigureCard* card) {
    return card->figure()->objectName();
}

}  // namespace

PanelArea::PanelArea(WatchLayout& layout, QWidget* figures, QWidget* caption)
    : layout_(layout),
      figures_(figures),
      caption_(caption),
      stage_(makeColumn({caption}, 4)),
      charts_(makeColumn({Cell()}, kPanelGap)) {
    // More panels than fit must not make the window grow.
    QScrollArea* scroller = withLook(new QScrollArea, "plain");
    scroller->setWidget(layOut(withLook(new QWidget, "plain"), charts_));
    scroller->setWidgetResizable(true);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setMinimumWidth(292);
    addWidget(layOut(new QWidget, stage_));
    addWidget(layOut(new QWidget, makeColumn({figures, {scroller, 1}}, kPanelGap)));
    setHandleWidth(kPanelGap);
    setChildrenCollapsible(false);
    setSizes({6250, 3750});  // Shares, since both exceed any screen.

    connect(&layout, &WatchLayout::panelsChanged, this, &PanelArea::arrange);
    connect(&layout, &WatchLayout::presentingChanged, this, &PanelArea::arrange);
}

void PanelArea::add(FigureCard* card) {
    const QString id = panelId(card);
    QAction* enlarge = makeEnlargeAction(this, id, layout_);
    QAction* close = makeCloseAction(this, id, layout_);
    card->addCornerButton(enlarge);
    card->addCornerButton(close);
    card->setParent(charts_->parentWidget());
    card->hide();
    panels_.push_back({card, enlarge, close});
}

void PanelArea::offer(std::vector<Offer> offers) {
    offers_ = std::move(offers);
    arrange();
}

void PanelArea::fillMenu(QMenu& menu) {
    const auto addSwitch = [&](const QString& id, const QString& title, bool isOpen) {
        QAction* action = menu.addAction(title, this, [this, id, isOpen] { layout_.setOpen(id, !isOpen); });
        action->setObjectName(id + "Panel");
        action->setCheckable(true);
        action->setChecked(isOpen);
        return action;
    };
    menu.clear();
    addSwitch(kSettingsPanel, "Settings", layout_.isOpen(kSettingsPanel));
    addSwitch(kFiguresPanel, "Cost and counts", !figures_->isHidden());
    menu.addSeparator();
    for (const auto& [card, isUsual] : offers_) {
        addSwitch(panelId(card), card->figure()->title(), !card->isHidden())
            ->setEnabled(card->isHidden() || openPanels().size() > 1);
    }
    menu.addSeparator();
    menu.addAction("The usual panels", &layout_, &WatchLayout::resetPanels)->setObjectName("usualPanels");
}

void PanelArea::resizeEvent(QResizeEvent* event) {
    QSplitter::resizeEvent(event);
    if (room_ != roomForCharts()) arrange();
}

int PanelArea::roomForCharts() const {
    const int legibleHeight = 14 * theme().fontPixels;
    return std::max((height() - figures_->sizeHint().height()) / legibleHeight, 1);
}

/// Never none.
std::vector<FigureCard*> PanelArea::openPanels() const {
    std::vector<FigureCard*> open;
    for (int usual = 0; const auto& [card, isUsual] : offers_) {
        if (layout_.isOpen(panelId(card), isUsual && usual++ <= room_)) open.push_back(card);
    }
    if (open.empty()) open.push_back(offers_.front().card);
    return open;
}

void PanelArea::arrange() {
    if (offers_.empty()) return;
    room_ = roomForCharts();
    std::vector<FigureCard*> cards = openPanels();
    const bool canClose = cards.size() > 1;
    const auto enlarged = std::ranges::find(offers_, layout_.enlarged(),
                                            [](const Offer& offer) { return panelId(offer.card); });
    const bool isEnlarged = enlarged != offers_.end();
    const bool isAlone = isEnlarged || layout_.isPresenting();
    if (isEnlarged) cards.front() = enlarged->card;
    if (isAlone) cards.resize(1);

    // A view that is the only one has its own figures.
    const bool hasFigures = !isAlone && offers_.size() > 1 && layout_.isOpen(kFiguresPanel);
    figures_->setVisible(hasFigures);
    widget(1)->setVisible(hasFigures || cards.size() > 1);
    caption_->setVisible(!layout_.isPresenting());
    for (const auto& [card, enlarge, close] : panels_) {
        enlarge->setEnabled(offers_.size() > 1);
        close->setEnabled(canClose);
        card->setBare(layout_.isPresenting());
    }
    if (cards != shown_) place(cards);
    Q_EMIT arranged();
}

void PanelArea::place(const std::vector<FigureCard*>& cards) {
    for (FigureCard* card : std::exchange(shown_, cards)) {
        for (QBoxLayout* column : {stage_, charts_}) column->removeWidget(card);
        if (std::ranges::count(cards, card) == 0) card->hide();
    }
    stage_->insertWidget(0, cards.front(), 1);
    for (FigureCard* card : std::span(cards).subspan(1)) {
        const bool grows = card->figure()->sizePolicy().verticalPolicy() == QSizePolicy::Expanding;
        charts_->insertWidget(charts_->count() - 1, card, grows ? 1 : 0);
    }
    for (FigureCard* card : cards) card->show();
}

}  // namespace heuriscope::ui
