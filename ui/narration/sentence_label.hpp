#pragma once

#include <QTimer>

#include "ui/session/workspace.hpp"
#include "ui/widgets/fitted_label.hpp"

namespace heuriscope::ui {

/// Says what is happening in the view on show. While the run goes on, it changes slowly enough to be read.
class SentenceLabel : public FittedLabel {
public:
    SentenceLabel(const Workspace& workspace, int lines);

private:
    void follow();
    void say();

    const Workspace& workspace_;
    std::weak_ptr<const Scene> begun_;  ///< The scene whose first iteration has been told of.
    QTimer later_;
};

}  // namespace heuriscope::ui
