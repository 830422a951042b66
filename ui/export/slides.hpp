// Lessons, studies and comparisons as a PDF of 16:9 slides.
#pragma once

#include "ui/export/picture.hpp"

namespace heuriscope::ui {

/// A first slide without a picture is laid out as the title page.
struct Slide {
    QString title;
    QString text = {};  ///< Plain, with a paragraph on each line. What does not fit goes on further pages.
    std::optional<Picture> picture = {};  ///< Beside the text, with its caption but not its own title.
};

/// A long table takes a few, and says which rows are left out.
std::vector<Slide> slidesOf(const Table& table);

/// Throws InputError.
void saveSlides(const std::vector<Slide>& slides, const QString& path,
                FigureColours colours = FigureColours::light);

}  // namespace heuriscope::ui
