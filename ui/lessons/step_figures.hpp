// The figures of a lesson's step, for the screen and for slides.
#pragma once

#include "ui/plots/figure.hpp"
#include "ui/session/lessons/guided_lesson.hpp"

namespace heuriscope::ui {

/// For any view but `amdahl`, which is a chart.
std::unique_ptr<Figure> makeStepFigure(LessonView view, const LessonStep& step);

/// Gives it the step's latest frame, and those of the steps that it is shown against.
void showStepOn(Figure& figure, const LessonRecord& record, int place);

/// Whether it shows a chart, in place of figures.
bool hasChart(const LessonStep& step);
/// None before there is anything to show.
std::optional<Chart> chartOf(const LessonStep& step, const StepResult& result);

/// Of a step's curve and tour, where several are shown together.
QColor colourOfStep(const GuidedLesson& lesson, int place);

}  // namespace heuriscope::ui
