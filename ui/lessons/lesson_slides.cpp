#include "ui/lessons/lesson_slides.hpp"

#include "ui/lessons/step_figures.hpp"

namespace heuriscope::ui {
namespace {

/// Of the step's chart, or of one of its views. The picture keeps that view alive.
std::optional<Picture> pictureOfStep(const LessonRecord& record, int place, std::size_t view = 0) {
    const LessonStep& step = record.lesson->steps[place];
    if (hasChart(step)) {
        const std::optional<Chart> chart = chartOf(step, record.results[place]);
        return chart ? std::optional(pictureOf(*chart)) : std::nullopt;
    }
    if (view >= step.views.size()) return std::nullopt;
    const std::shared_ptr<Figure> figure = makeStepFigure(step.views[view], step);
    showStepOn(*figure, record, place);
    Picture picture = pictureOf(*figure);
    picture.draw = [figure, draw = picture.draw](QPainter& painter, QSizeF size) { draw(painter, size); };
    return picture;
}

void addTask(std::vector<Slide>& slides, const Rehearsal& rehearsal, int place) {
    const LessonStep& step = rehearsal.record.lesson->steps[place];
    LessonRecord before = rehearsal.record;
    before.results[place] = {.frame = rehearsal.starts[place]};
    QStringList text = paragraphsOf(step.text, before.finder(place));
    for (const QString& look : paragraphsOf(step.look, before.finder(place))) text << "Look for: " + look;
    // A curve or a crossover has nothing to show before the run.
    using enum LessonView;
    std::optional<Picture> picture;
    if (!step.views.empty() && step.views.front() != convergence && step.views.front() != moves &&
        !hasChart(step))
        picture = pictureOfStep(before, place);
    if (picture) picture->caption.clear();  // It may give the cost away.
    slides.push_back({QString("%1. %2").arg(place + 1).arg(step.title), text.join('\n'), picture});
    if (step.question.isEmpty()) return;
    QStringList question{step.question};
    for (const LessonChoice& choice : step.choices)
        question << QString("%1.  %2").arg(question.size()).arg(choice.passage.text);
    slides.push_back({"Predict", question.join('\n')});
}

void addOutcome(std::vector<Slide>& slides, const LessonRecord& record, int place) {
    const LessonStep& step = record.lesson->steps[place];
    QStringList text = paragraphsOf(step.explanation, record.finder(place));
    if (const QStringList answers = record.answers(place); !answers.isEmpty())
        text.prepend("Answer: " + answers.join("; "));
    const bool isDone = record.results[place].isDone;
    if (!text.isEmpty() || isDone)
        slides.push_back({step.title + ": what happened", text.join('\n'),
                          isDone ? pictureOfStep(record, place) : std::nullopt});
    for (std::size_t view = 1; isDone && !hasChart(step) && view < step.views.size(); ++view) {
        const std::optional<Picture> picture = pictureOfStep(record, place, view);
        slides.push_back({picture->title, {}, picture});
    }
}

}  // namespace

std::vector<Slide> slidesOf(const Rehearsal& rehearsal) {
    const GuidedLesson& lesson = *rehearsal.record.lesson;
    std::vector<Slide> slides{{lesson.title, lesson.summary}};
    for (int place = 0; place < std::ssize(lesson.steps); ++place) {
        addTask(slides, rehearsal, place);
        addOutcome(slides, rehearsal.record, place);
    }
    return slides;
}

}  // namespace heuriscope::ui
