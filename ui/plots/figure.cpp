#include "ui/plots/figure.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <utility>

#include "ui/theme/theme.hpp"

namespace heuriscope::ui {

Figure::Figure(const QString& id, const QString& title) {
    setObjectName(id);
    setAccessibleName(title);
    setMouseTracking(true);
    // Opaque, so that a frame does not repaint the card and the window behind it too.
    setAttribute(Qt::WA_OpaquePaintEvent);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void Figure::holdSteady() {
    steady_.setInterval(250);
    steady_.setSingleShot(true);
    connect(&steady_, &QTimer::timeout, this, [this] {
        if (held_ && !isFrozen_) adopt(Frame(*held_));
    });
}

void Figure::setFrozen(bool frozen) {
    isFrozen_ = frozen;
    if (!frozen && held_) setFrame(Frame(*held_));
}

void Figure::setFrame(const Frame& frame) {
    if (isFrozen_) {
        held_ = frame;
        return;
    }
    // A figure that was hidden missed the empty frame with which each run begins.
    if (frame.scene != frame_.scene && frame.snapshot) adopt({frame.scene, nullptr});
    const bool racing = !frame.latest && !frame_.latest && frame.snapshot && frame_.snapshot &&
                        !frame.snapshot->stopReason &&
                        frame.snapshot->iterations > frame_.snapshot->iterations + 1;
    if (!racing || !steady_.isActive()) return adopt(frame);
    held_ = frame;
}

void Figure::adopt(const Frame& frame) {
    held_.reset();
    if (steady_.interval() > 0) steady_.start();
    frameChanged(std::exchange(frame_, frame));
    update();
}

void Figure::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), theme().surface);
    painter.setRenderHint(QPainter::Antialiasing);
    draw(painter, size(), Medium::screen);
}

void Figure::mousePressEvent(QMouseEvent* event) {
    dragFrom_ = event->position();
}

void Figure::mouseMoveEvent(QMouseEvent* event) {
    pointer_ = event->position();
    if (event->buttons().testFlag(Qt::LeftButton)) {
        pointer_.reset();
        dragged(event->position() - std::exchange(dragFrom_, event->position()));
    }
    update();
}

std::optional<QPointF> Figure::dragOfKey(const QKeyEvent& event) {
    constexpr double kStep = 40;
    switch (event.key()) {
        case Qt::Key_Left: return QPointF(kStep, 0);
        case Qt::Key_Right: return QPointF(-kStep, 0);
        case Qt::Key_Up: return QPointF(0, kStep);
        case Qt::Key_Down: return QPointF(0, -kStep);
        default: return std::nullopt;
    }
}

void Figure::leaveEvent(QEvent* /*event*/) {
    pointer_.reset();
    update();
}

}  // namespace heuriscope::ui
