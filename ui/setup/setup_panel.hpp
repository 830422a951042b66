#pragma once

#include "ui/session/workspace.hpp"
#include "ui/widgets/sidebar.hpp"

namespace heuriscope::ui {

/// The left of the Watch page: the fields of the workspace's set-up.
class SetupPanel : public Sidebar {
    Q_OBJECT

public:
    explicit SetupPanel(Workspace& workspace);

Q_SIGNALS:
    void moreInstancesWanted();
};

}  // namespace heuriscope::ui
