#include "ui/setup/section.hpp"

#include "ui/widgets/parameter_form.hpp"
#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {

Section::Section(const QString& heading) : column_(new QVBoxLayout(this)) {
    setAccessibleName(heading);
    column_->setContentsMargins({});
    column_->setSpacing(6);
    if (!heading.isEmpty()) column_->addWidget(makeLabel(heading.toUpper(), "heading"));
}

ParameterForm* Section::adopt(ParameterForm* form) {
    connect(form, &ParameterForm::edited, this, &Section::edited);
    connect(form, &ParameterForm::submitted, this, &Section::submitted);
    connect(form, &ParameterForm::tuned, this, &Section::tuned);
    return form;
}

}  // namespace heuriscope::ui
