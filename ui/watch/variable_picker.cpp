#include "ui/watch/variable_picker.hpp"

#include <QSpinBox>

#include "ui/watch/populations/landscape_view.hpp"
#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {

VariablePicker::VariablePicker(LandscapeView& view)
    : view_(view),
      boxes_(layOut(new QWidget, makeRow({}))),
      across_(addBox("across", "Across")),
      up_(addBox("up", "Up")) {
    QComboBox* form = makeComboBox("landscapeForm", "How the function is drawn", "quiet");
    form->addItems({"Contours", "3-D surface"});
    form->setToolTip("Drag the surface to turn it");
    form->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    layOut(this, makeRow({boxes_, form}), {0, 0, 4, 0});
    connect(form, &QComboBox::currentIndexChanged, this, [this](int index) { view_.setSurface(index == 1); });
    connect(&view, &LandscapeView::variablesChanged, this, &VariablePicker::showVariables);
}

QSpinBox* VariablePicker::addBox(const QString& id, const QString& caption) {
    auto* box = named(new QSpinBox, id, "The variable drawn " + id);
    box->setToolTip("Type a variable's number, scroll, or use the arrow keys.");
    box->setPrefix("x[");
    box->setSuffix("]");
    box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    box->setKeyboardTracking(false);
    boxes_->layout()->addWidget(makeLabel(caption, "note"));
    boxes_->layout()->addWidget(box);
    connect(box, &QSpinBox::valueChanged, this, [this, box] {
        // Choosing the other axis's variable swaps the two.
        if (across_->value() == up_->value())
            return box == across_ ? up_->setValue(last_.first) : across_->setValue(last_.second);
        last_ = {across_->value(), up_->value()};
        view_.setVariables(last_.first, last_.second);
    });
    return box;
}

void VariablePicker::showVariables(int across, int up) {
    last_ = {across, up};
    for (QSpinBox* box : {across_, up_}) {
        const QSignalBlocker quiet(box);
        box->setValue(box == across_ ? across : up);
    }
}

void VariablePicker::setDimension(int dimension) {
    for (QSpinBox* box : {across_, up_}) {
        const QSignalBlocker quiet(box);
        box->setMaximum(dimension - 1);
    }
    showVariables(0, 1);
    boxes_->setVisible(dimension > 2);
    setVisible(dimension > 1);
}

}  // namespace heuriscope::ui
