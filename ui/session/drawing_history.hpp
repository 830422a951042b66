#pragma once

#include <QObject>

#include "ui/session/runs/scene.hpp"

namespace heuriscope::ui {

/// The instances that drawing has led through, for undo and redo.
class DrawingHistory : public QObject {
    Q_OBJECT

public:
    using Entry = std::shared_ptr<const LoadedInstance>;

    /// Forgets all before, unless this is the present entry.
    void startFrom(const Entry& entry);
    /// A changed copy of the present cities.
    void draw(Instance instance);
    /// Other cities altogether.
    void replace(Instance instance);
    void undo() { moveTo(present_ - 1); }
    void redo() { moveTo(present_ + 1); }
    [[nodiscard]] bool canUndo() const { return present_ > 0; }
    [[nodiscard]] bool canRedo() const { return present_ + 1 < std::ssize(entries_); }

Q_SIGNALS:
    /// With `related`, most cities are as they were.
    void moved(const heuriscope::ui::DrawingHistory::Entry& entry, bool related);
    void historyChanged();
    void failed(const QString& message);

private:
    void add(Instance instance, std::optional<std::uint64_t> lineage);
    void moveTo(int index);

    std::vector<Entry> entries_;
    int present_ = -1;
};

}  // namespace heuriscope::ui
