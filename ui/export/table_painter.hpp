// A table as a journal prints it, in the theme's small type.
#pragma once

#include <QPainter>

#include "engine/study/statistics/table.hpp"

namespace heuriscope::ui {

QSizeF sizeOfTable(const Table& table);
/// At the top of that room, and spread out a little if there is more than it needs.
void drawTable(QPainter& painter, QSizeF room, const Table& table);

}  // namespace heuriscope::ui
