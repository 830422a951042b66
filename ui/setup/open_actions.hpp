#pragma once

#include <QMenu>

#include "ui/session/workspace.hpp"

namespace heuriscope::ui {

/// The ways to an instance or a first route, with the dialogs that they need.
class OpenActions : public QObject {
public:
    OpenActions(QWidget* window, Workspace& workspace);

    void addTo(QMenu& fileMenu);
    [[nodiscard]] QAction* open() const { return open_; }
    [[nodiscard]] QAction* generate() const { return generate_; }
    [[nodiscard]] QList<QAction*> startActions() const { return {startFromBest_, startFromFile_}; }

    /// Shows the benchmarks and the user's folders. With `fetching` it first gets what is missing.
    void browse(bool fetching);

private:
    void fillRecentMenu(QMenu& menu);
    void previewTable(const TablePreview& table);
    void offerTour(const QString& source, const Tour& tour);
    /// Opens it without blocking, and deletes it afterwards.
    void ask(QDialog* dialog, const std::function<void()>& accepted);

    QWidget* window_;
    Workspace& workspace_;
    QAction* open_;
    QAction* generate_;
    QAction* startFromBest_;
    QAction* startFromFile_;
};

}  // namespace heuriscope::ui
