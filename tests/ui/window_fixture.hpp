// Drives the real window with mouse and keyboard events.
#pragma once

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QSettings>
#include <QTemporaryDir>

#include "engine/storage/files.hpp"
#include "tests/support/problems.hpp"
#include "ui/export/picture.hpp"
#include "ui/main_window.hpp"

#define AWAIT(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, 20'000)

namespace heuriscope::ui {

class WindowFixture : public QObject {
protected:
    /// With settings of its own, in a folder of its own.
    void openFreshWindow() {
        QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        window_.reset();
        folder_ = std::make_unique<QTemporaryDir>();
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, folder_->path());
        qputenv("XDG_DATA_HOME", folder_->path().toUtf8());
        qputenv("XDG_CONFIG_HOME", folder_->path().toUtf8());
        openWindow();
    }

    template <class Widget>
    Widget* find(const char* name) const {
        // Algorithms share some of their parameters' names, and only one's form is on show.
        for (QWidget* widget : window_->findChildren<QWidget*>(name)) {
            if (widget->isVisible()) return dynamic_cast<Widget*>(widget);
        }
        return dynamic_cast<Widget*>(window_->findChild<QObject*>(name));
    }
    [[nodiscard]] Workspace& workspace() const { return window_->workspace(); }
    [[nodiscard]] QString text(const char* label) const { return find<QLabel>(label)->text(); }
    [[nodiscard]] Phase phase() const { return workspace().controller.phase(); }
    [[nodiscard]] const Frame& frame() const { return workspace().controller.frame(); }
    [[nodiscard]] std::int64_t iterations() const {
        return frame().snapshot ? frame().snapshot->iterations : -1;
    }
    [[nodiscard]] bool isSolving(const std::string& name) const {
        return frame().scene && frame().scene->problem->name() == name && iterations() > 0;
    }

    void openWindow() {
        window_ = std::make_unique<MainWindow>(Preferences::load());
        window_->show();
        QVERIFY(QTest::qWaitForWindowActive(window_.get()));
    }

    /// The same, after unfolding the sidebar's expert fields if it is among them.
    template <class Widget>
    Widget* reach(const char* name) const {
        const auto* found = find<QWidget>(name);
        if (found != nullptr && found->isVisible()) return find<Widget>(name);
        for (QAbstractButton* button : window_->findChildren<QAbstractButton*>()) {
            if (button->isVisible() && button->property("class") == "fold") button->setChecked(true);
        }
        QApplication::processEvents();
        return find<Widget>(name);
    }

    void showPanel(const char* panel) const { workspace().layout.setOpen(panel, true); }

    void click(const char* button) const {
        QTest::mouseClick(reach<QAbstractButton>(button), Qt::LeftButton);
    }

    void choose(const char* name, const QString& item) const {
        auto* box = reach<QComboBox>(name);
        const int row = box->findText(item) >= 0 ? box->findText(item)
                                                 : box->findText('(' + item + ')', Qt::MatchEndsWith);
        box->showPopup();
        box->view()->setCurrentIndex(box->model()->index(row, 0));
        QTest::keyClick(box->view(), Qt::Key_Return);
        // With no window manager, nothing hands the keyboard back after a pop-up.
        window_->activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(window_.get()));
    }

    void type(const char* field, const QString& text) const {
        reach<QLineEdit>(field)->clear();
        QTest::keyClicks(find<QLineEdit>(field), text);
    }

    /// Triggers an action and types a path into the file dialog that it opens.
    void answerDialog(const char* action, const QString& path) const {
        QTimer::singleShot(0, window_.get(), [path] { enterPath(path); });
        find<QAction>(action)->trigger();
    }

    /// The same through the export dialog, with these of its fields set. Returns its complaint, if it has
    /// one.
    QString answerExport(const char* action, const QString& path,
                         const std::map<QString, QString>& fields = {}) const {
        QString complaint;
        QTimer::singleShot(0, window_.get(), [&] {
            auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
            for (const auto& [name, value] : fields) {
                if (auto* choice = dialog->findChild<QComboBox*>(name)) choice->setCurrentText(value);
                if (auto* line = dialog->findChild<QLineEdit*>(name)) line->setText(value);
            }
            QTimer::singleShot(0, dialog, [&path] {
                qobject_cast<QFileDialog*>(QApplication::activeModalWidget())
                    ->setOption(QFileDialog::DontConfirmOverwrite);
                enterPath(path);
            });
            dialog->findChild<QAbstractButton*>("accept")->click();
            if (!dialog->isVisible()) return;
            complaint = dialog->findChild<QLabel*>("exportProblem")->text();
            dialog->reject();
        });
        find<QAction>(action)->trigger();
        return complaint;
    }

    static void enterPath(const QString& path) {
        auto* name = QApplication::activeModalWidget()->findChild<QLineEdit*>("fileNameEdit");
        name->setText(path);
        QTest::keyClick(name, Qt::Key_Return);
    }

    static void exportFigure(Figure& view, const QString& path) { pageOf(pictureOf(view), {}).save(path); }

    [[nodiscard]] QString file(const QString& name, const char* content) const {
        writeFile(folder_->filePath(name).toStdString(), content);
        return folder_->filePath(name);
    }

    static void moveMouse(QWidget* widget, QPointF to, Qt::MouseButtons held = Qt::NoButton) {
        QMouseEvent move(QEvent::MouseMove, to, widget->mapToGlobal(to), Qt::NoButton, held, Qt::NoModifier);
        QApplication::sendEvent(widget, &move);
        widget->repaint();
    }

    static void scroll(QWidget* widget, QPointF at) {
        QWheelEvent wheel(at, widget->mapToGlobal(at), {}, {0, 480}, Qt::NoButton, Qt::NoModifier,
                          Qt::NoScrollPhase, false);
        QApplication::sendEvent(widget, &wheel);
    }

    std::unique_ptr<QTemporaryDir> folder_;
    std::unique_ptr<MainWindow> window_;
};

}  // namespace heuriscope::ui
