#include "ui/watch/moves/move_view.hpp"

#include "ui/plots/annotations.hpp"
#include "ui/theme/theme.hpp"
#include "ui/watch/moves/step_heading.hpp"

namespace heuriscope::ui {

MoveView::MoveView() : MapView("move", "One move at a time") {}

bool MoveView::showNextStep() {
    if (!picture_ || step_ + 1 == std::ssize(frame().moves()->trace.steps)) return false;
    showStep(step_ + 1);
    return true;
}

QRectF MoveView::mapBox(QSizeF size, QPointF near) const {
    return MapView::mapBox(size, near).adjusted(0, stepHeadingHeight(), 0, 0);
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
    drawStepHeading(painter, size.width(),
                    {picture_->name, picture_->effect, picture_->change < 0 ? theme().good : theme().danger,
                     picture_->place});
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
    route.drawNames(cityNames());

    using Mark = LegendEntry::Mark;
    drawLegend(painter, legendRow(size),
               {{"Removed", theme().danger, Mark::dashes},
                {"Added", theme().good},
                {"Route", plain},
                {"Depot", theme().contrast, Mark::diamond}});
}

}  // namespace heuriscope::ui
