#pragma once

#include <QObject>

#include "ui/session/runs/scene.hpp"

namespace heuriscope::ui {

/// The instances that drawing has led through, for undo and redo.
class DrawingHistory : public QObject {
    Q_OBJECT

public:
    using Entry = std::shared_ptr<const LoadedInstance>;

    /// Forgets all before, unless this is the present page.
    void startFrom(const Entry& page);
    /// A changed copy of the present cities.
    void draw(Instance instance);
    /// Other cities altogether.
    void replace(Instance instance);
    void undo() { turnTo(present_ - 1); }
    void redo() { turnTo(present_ + 1); }
    [[nodiscard]] bool canUndo() const { return present_ > 0; }
    [[nodiscard]] bool canRedo() const { return present_ + 1 < std::ssize(pages_); }

Q_SIGNALS:
    /// With `related`, most cities are as they were.
    void turned(const heuriscope::ui::DrawingHistory::Entry& page, bool related);
    void historyChanged();
    void failed(const QString& message);

private:
    void add(Instance instance, std::optional<std::uint64_t> lineage);
    void turnTo(int page);

    std::vector<Entry> pages_;
    int present_ = -1;
};

}  // namespace heuriscope::ui
