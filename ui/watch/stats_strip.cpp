#include "ui/watch/stats_strip.hpp"

#include "ui/narration/headline.hpp"
#include "ui/support/format.hpp"
#include "ui/widgets/fitted_label.hpp"
#include "ui/widgets/panel_buttons.hpp"
#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {

StatsStrip::Tile::Tile(const QString& id, const char* look)
    : caption(new FittedLabel("note")), value(named(new FittedLabel(look), id)) {
    caption->setBuddy(value);
}

QLayout* StatsStrip::Tile::column() const {
    return makeColumn({caption, value}, 0);
}

void StatsStrip::Tile::show(const QString& what, const QString& figure) const {
    caption->setText(figure.isEmpty() ? QString() : what);
    value->setText(figure);
}

StatsStrip::StatsStrip(QAction* close)
    : algorithm_(named(new FittedLabel("brand"), "runningAlgorithm")),
      goal_(named(new FittedLabel("note"), "goal")) {
    setProperty("class", "card");
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    gap_.value->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    layOut(this,
           makeColumn({makeRow({{algorithm_, 1}, makeCornerButton(close)}), goal_, Cell(6),
                       makeRow({{cost_.column(), 1}, {gap_.column(), 1}}, 8), Cell(2),
                       makeRow({{iteration_.column(), 3}, {time_.column(), 3}, {rate_.column(), 4}}, 8)},
                      0),
           {12, 6, 8, 8});
    setFrame({});
}

void StatsStrip::setFrame(const Frame& frame) {
    const auto& [scene, run, latest] = frame;
    const Headline headline = headlineOf(frame);
    algorithm_->setText(scene ? headline.algorithm : "No run yet");
    goal_->setText(headline.goal);
    cost_.show(headline.costCaption, headline.cost);
    cost_.value->setUnit(headline.unit);
    gap_.show(headline.gapCaption, headline.gap);
    gap_.value->setToolTip(headline.gapHelp);
    setLookFlag(gap_.value, "good", headline.isSolved);
    iteration_.show("Iteration", run ? grouped(run->iterations) : QString());
    time_.show("Search time", run ? formatSeconds(run->seconds) : QString());
    rate_.show(scene ? toQString(scene->evaluated()) + " a second" : QString(),
               run && run->evaluations > 0 ? compact(run->evaluationsPerSecond()) : QString());
}

}  // namespace heuriscope::ui
