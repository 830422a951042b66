#pragma once

#include "engine/study/design/study.hpp"

namespace heuriscope {

/// `file` names it in errors. With `quick`, the changes under that key are made first. Throws InputError.
Study parseStudy(std::string_view text, const std::string& file, bool quick = false);

/// One that `parseStudy` reads, and that makes the same runs.
std::string studyText(const Study& study);

}  // namespace heuriscope
