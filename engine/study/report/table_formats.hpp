// In each of these formats, a user's text stays text.
#pragma once

#include "engine/study/report/report.hpp"

namespace heuriscope {

std::string markdownText(std::string_view text);

std::string toCsv(const Table& table);
std::string toMarkdown(const Table& table);
/// A tabular, with the rules of the package booktabs.
std::string toLatex(const Table& table);

/// A row for each point.
Table tableOf(const Chart& chart);

}  // namespace heuriscope
