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

    /// Draws from the origin. Files get nothing that belongs to the moment, such as read-outs.
    virtual void draw(QPainter& painter, QSizeF size, Medium medium) = 0;
    [[nodiscard]] virtual QSize sizeInFile() const { return {720, 420}; }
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

    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    void adopt(const Frame& frame);

    Frame frame_;
    std::optional<Frame> held_;
    QTimer steady_;
    std::optional<QPointF> pointer_;
    QPointF dragFrom_;
};

}  // namespace heuriscope::ui
