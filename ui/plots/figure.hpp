#pragma once

#include <QTimer>
#include <QWidget>

#include "ui/session/runs/scene.hpp"

namespace heuriscope::ui {

/// A view of a run that can draw itself at any size: on the screen, or into a file.
class Figure : public QWidget {
public:
    enum class Medium { screen, file };

    Figure(const QString& id, const QString& title);

    [[nodiscard]] QString title() const { return accessibleName(); }
    [[nodiscard]] const Frame& frame() const { return frame_; }
    void setFrame(const Frame& frame);
    /// While it is frozen it keeps its frame, and afterwards takes the last that it was given.
    void setFrozen(bool frozen);

    /// Draws from the origin. Files get nothing that belongs to the moment, such as read-outs.
    virtual void draw(QPainter& painter, QSizeF size, Medium medium) = 0;
    /// At which its labels and marks look right. On a much smaller page they are scaled down.
    [[nodiscard]] virtual QSize sizeInFile() const { return {720, 420}; }
    /// What it shows, where that is not the one run of its frame.
    [[nodiscard]] virtual std::optional<QString> caption() const { return std::nullopt; }
    /// What it needs the engine to observe.
    [[nodiscard]] virtual ProbeNames probes() const { return {}; }

protected:
    /// For a picture that could not be read if it changed with every frame: it then changes a few times a
    /// second.
    void holdSteady();

    virtual void frameChanged(const Frame& /*previous*/) {}
    /// Where the mouse is, while it is over this view and not dragging.
    [[nodiscard]] std::optional<QPointF> pointer() const { return pointer_; }
    virtual void dragged(QPointF /*by*/) {}
    /// The drag that an arrow key stands for.
    [[nodiscard]] static std::optional<QPointF> dragOfKey(const QKeyEvent& event);

    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    void adopt(const Frame& frame);

    Frame frame_;
    std::optional<Frame> held_;
    bool isFrozen_ = false;
    QTimer steady_;
    std::optional<QPointF> pointer_;
    QPointF dragFrom_;
};

}  // namespace heuriscope::ui
