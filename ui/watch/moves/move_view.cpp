#include "ui/watch/moves/move_view.hpp"

#include "engine/algorithms/gvns/search.hpp"
#include "ui/plots/annotations.hpp"
#include "ui/support/format.hpp"
#include "ui/theme/theme.hpp"

namespace heuriscope::ui {
namespace {

double headlineHeight() {
    return 2.0 * theme().fontPixels;
}

QString whyNoMoves(const Frame& frame) {
    const Snapshot* run = frame.snapshot.get();
    if (run != nullptr && run->spec.algorithm == "gvns" && frame.scene->routing().size() > kMostCitiesToTrace)
        return "VND and RVND show their moves for up to " + grouped(kMostCitiesToTrace) + " cities.";
    if (frame.latest) return "Moves are recorded only while this view is open. Fork here to follow them.";
    if (run != nullptr && run->stopReason)
        return "This run has ended. Press Step to follow a new one move by move.";
    return "Moves appear once a search has started.";
}

}  // namespace

MoveView::MoveView() : MapView("move", "One move at a time") {}

bool MoveView::showNextStep() {
    if (!picture_ || step_ + 1 == std::ssize(frame().moves()->trace.steps)) return false;
    showStep(step_ + 1);
    return true;
}

QRectF MoveView::mapBox(QSizeF size, QPointF near) const {
    return MapView::mapBox(size, near).adjusted(0, headlineHeight() + smallRowHeight() + 2, 0, 0);
}

void MoveView::frameChanged(const Frame& previous) {
    MapView::frameChanged(previous);
    if (frame().moves() == previous.moves()) return;
    picture_.reset();
    if (frame().moves()) showStep(0);
}

void MoveView::showStep(int step) {
    step_ = step;
    picture_.emplace(frame().scene->routing(), frame().moves()->trace, step);
    update();
}

void MoveView::draw(QPainter& painter, QSizeF size, Medium medium) {
    if (!picture_) return drawMessage(painter, {{}, size}, whyNoMoves(frame()));
    drawHeading(painter, size.width());
    const RoutingProblem& problem = frame().scene->routing();
    const QColor plain = theme().faded(theme().muted, 0.6);
    RoutePainter route = routePainter(painter, mapBox(size, {}), medium);
    route.drawEdges(picture_->before, countedEdges(problem), route.edgeWidth(), plain);
    if (!problem.isSymmetric()) route.drawArrows(picture_->before, countedEdges(problem), theme().muted);
    route.drawCities(withAlpha(theme().text, 0.7));
    route.drawDepot();
    // Dashes tell the two apart for those who cannot by colour.
    route.stress(picture_->removed, theme().danger, Qt::DashLine);
    route.stress(picture_->added, theme().good, Qt::SolidLine);

    using Mark = LegendEntry::Mark;
    drawLegend(painter, legendRow(size),
               {{"Removed", theme().danger, Mark::dashes},
                {"Added", theme().good},
                {"Route", plain},
                {"Depot", theme().contrast, Mark::diamond}});
}

void MoveView::drawHeading(QPainter& painter, double width) const {
    const QFont large = theme().headlineFont();
    QRectF row(0, 0, width, headlineHeight());
    painter.setFont(large);
    painter.setPen(theme().text);
    painter.drawText(row, Qt::AlignVCenter, picture_->name);
    painter.setPen(picture_->change < 0 ? theme().good : theme().danger);
    painter.drawText(row.adjusted(QFontMetricsF(large).horizontalAdvance(picture_->name + "  "), 0, 0, 0),
                     Qt::AlignVCenter, picture_->effect);
    painter.setFont(theme().smallFont());
    painter.setPen(theme().muted);
    painter.drawText(QRectF(0, row.bottom(), width, smallRowHeight()), Qt::AlignVCenter, picture_->place);
}

}  // namespace heuriscope::ui
