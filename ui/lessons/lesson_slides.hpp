#pragma once

#include "ui/export/slides.hpp"
#include "ui/session/lessons/rehearsal.hpp"

namespace heuriscope::ui {

/// A title page, and for each step its task, its question and what happened.
std::vector<Slide> slidesOf(const Rehearsal& rehearsal);

}  // namespace heuriscope::ui
