// A study's figures and tables as files. Each function throws InputError.
#pragma once

#include "engine/study/design/study.hpp"
#include "ui/export/slides.hpp"

namespace heuriscope::ui {

/// Its title and text, each figure and table, the paper's table, and what may be concluded.
std::vector<Slide> slidesOf(const Study& study, const Report& report);

/// NAME.pdf, .svg or .png, with NAME.data.csv and NAME.study.json beside it.
void saveChart(const Chart& chart, const Study& study, const FigureStyle& style, const QString& path);

/// As LaTeX, Markdown or CSV, by the path's ending.
void saveTable(const Table& table, const QString& path);

/// Writes all that a study has found into `to`, with every figure in each format. Returns how many figures.
/// Like the two files beside a single figure, these replace only what Heuriscope wrote. `overlaid` are the
/// folders or lessons of other machines' speedups.
int exportStudy(const QString& from, const QString& to, const FigureStyle& style,
                const QStringList& overlaid = {});

}  // namespace heuriscope::ui
