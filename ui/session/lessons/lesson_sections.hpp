// The syntax of a lesson's file: `# title`, `## step`, `key: value`, indented lines that go on, `//
// comments`.
#pragma once

#include <string>
#include <vector>

namespace heuriscope::ui {

struct LessonField {
    int line = 0;
    std::string key;
    std::string value;  ///< With a line break before each indented line.
};

struct LessonSection {
    int line = 0;
    std::string title;
    std::vector<LessonField> fields = {};
};

/// The lesson's own section, and then one for each step. Throws InputError.
std::vector<LessonSection> sectionsOf(std::string_view text, const std::string& file);

}  // namespace heuriscope::ui
