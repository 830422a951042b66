#pragma once

#include "ui/session/watch_layout.hpp"
#include "ui/widgets/keyed_tabs.hpp"

namespace heuriscope::ui {

/// Shows the layout's view, and changes it.
class ViewTabs : public KeyedTabs {
public:
    explicit ViewTabs(WatchLayout& layout);

    /// Turns off the tabs that have nothing to show of the scene, which may be null.
    void showFor(const Scene* scene);

private:
    WatchLayout& layout_;
};

}  // namespace heuriscope::ui
