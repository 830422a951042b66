#include "ui/help/help_menu.hpp"

#include <QApplication>
#include <QMenuBar>
#include <QMessageBox>

#include "ui/help/manual_dialog.hpp"
#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {
namespace {

QString shortcutRows(const QList<QAction*>& actions) {
    QString rows;
    for (const QAction* action : actions) {
        if (action->menu() != nullptr) rows += shortcutRows(action->menu()->actions());
        QStringList keys;
        for (const QKeySequence& key : action->shortcuts())
            keys << "**" + key.toString(QKeySequence::NativeText).replace('+', "\\+") + "**";
        const QString text = action->statusTip().isEmpty() ? action->iconText() : action->statusTip();
        if (!keys.isEmpty()) rows += "| " + keys.mid(0, 2).join(" or ") + " | " + text + " |\n";
    }
    return rows;
}

QString shortcutsPage(const QMenuBar& menus, const QList<QAction*>& clicker) {
    const auto table = [](const QString& title, const QString& rows) {
        return rows.isEmpty() ? rows : "\n## " + title + "\n\n| Key | Action |\n|---|---|\n" + rows;
    };
    QString page = "# Shortcuts\n";
    page += table("While presenting", shortcutRows(clicker) + "| **Esc** | Stop presenting |\n");
    for (QAction* menu : menus.actions()) page += table(menu->iconText(), shortcutRows({menu}));
    return page + table("In a picture",
                        "| **Wheel** | Zoom |\n"
                        "| **Drag**, or the arrow keys | Move |\n"
                        "| **Double-click** | Fit to view |\n"
                        "| **Esc** | Back from an enlarged panel |\n"
                        "| **Ctrl\\+Z**, **Ctrl\\+Shift\\+Z** | Undo or redo in Draw |\n"
                        "| **PgUp**, **PgDown** | A study's previous or next figure |\n");
}

void showAbout(QWidget* parent) {
    QMessageBox::about(
        parent, "About Heuriscope",
        "<h3>Heuriscope " + QApplication::applicationVersion() +
            "</h3><p>Watch, tune and teach GPU metaheuristics.</p><p>The source is under the MIT "
            "licence. This program uses Qt Charts, and so falls under the GNU GPL, version 3.</p>");
}

}  // namespace

void addHelpMenu(QMainWindow& window, const QList<QAction*>& clicker) {
    QMenu* help = window.menuBar()->addMenu("&Help");
    const auto addPage = [&](const QString& id, const QString& text, const QKeySequence& key,
                             const QString& page) {
        help->addAction(makeCommand(&window, id, text, key, [&window, clicker, page] {
            auto* manual = dynamic_cast<ManualDialog*>(window.findChild<QDialog*>("manual"));
            if (manual == nullptr)
                manual = new ManualDialog(&window, shortcutsPage(*window.menuBar(), clicker));
            manual->show();
            manual->showPage(page);
            manual->raise();
            manual->activateWindow();
        }));
    };
    addPage("showManual", "&Manual", Qt::Key_F1, "window.md");
    addPage("showShortcuts", "&Shortcuts", QKeySequence("Ctrl+/"), ManualDialog::kShortcutsPage);
    addPage("showGlossary", "&Glossary", {}, "glossary.md");
    help->addSeparator();
    help->addAction("&About Heuriscope", &window, [&window] { showAbout(&window); });
}

}  // namespace heuriscope::ui
