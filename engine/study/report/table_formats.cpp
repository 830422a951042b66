#include "engine/study/report/table_formats.hpp"

namespace heuriscope {
namespace {

using Escape = std::string (*)(std::string_view);

std::string latexText(std::string_view text) {
    constexpr NameTable<std::string_view, 9> kSpelt{{{"\\", "\\textbackslash{}"},
                                                     {"~", "\\textasciitilde{}"},
                                                     {"^", "\\textasciicircum{}"},
                                                     {"<", "\\textless{}"},
                                                     {">", "\\textgreater{}"},
                                                     {"|", "\\textbar{}"},
                                                     {"[", "{[}"},
                                                     {"*", "{*}"},
                                                     {"\"", "\\textquotedbl{}"}}};
    std::string escaped;
    for (const char& letter : printable(text)) {
        if (std::string_view("&%$#_{}").find(letter) != std::string_view::npos) escaped += '\\';
        escaped += findIn(kSpelt, {&letter, 1}).value_or(std::string_view(&letter, 1));
    }
    return escaped;
}

std::string rowText(const std::vector<Table::Cell>& cells, std::string_view separator, Escape escape) {
    std::string text;
    for (const Table::Cell& cell : cells) {
        if (&cell != &cells.front()) text += separator;
        text += cell.isNumber ? cell.text : escape(cell.text);
    }
    return text;
}

std::vector<Table::Cell> headingOf(const Table& table) {
    return {table.columns.begin(), table.columns.end()};
}

/// Numbers go to the right.
std::string alignments(const Table& table, std::string_view left, std::string_view right) {
    std::string text;
    for (std::size_t column = 0; column < table.columns.size(); ++column)
        text += !table.rows.empty() && table.rows.back()[column].isNumber ? right : left;
    return text;
}

}  // namespace

std::string markdownText(std::string_view text) {
    std::string escaped;
    for (const char letter : printable(text)) {
        if (std::string_view("\\`*_[]<>|&#~$").find(letter) != std::string_view::npos) escaped += '\\';
        escaped += letter;
    }
    return escaped;
}

std::string toCsv(const Table& table) {
    std::string text = rowText(headingOf(table), ",", csvText) + '\n';
    for (const auto& row : table.rows) text += rowText(row, ",", csvText) + '\n';
    return text;
}

std::string toMarkdown(const Table& table) {
    std::string text = "| " + rowText(headingOf(table), " | ", markdownText) + " |\n|" +
                       alignments(table, "---|", "--:|") + '\n';
    for (const auto& row : table.rows) text += "| " + rowText(row, " | ", markdownText) + " |\n";
    return text;
}

std::string toLatex(const Table& table) {
    std::string text = "% " + printable(table.title) + "\n\\begin{tabular}{" + alignments(table, "l", "r") +
                       "}\n\\toprule\n" + rowText(headingOf(table), " & ", latexText) + " \\\\\n\\midrule\n";
    for (const auto& row : table.rows) text += rowText(row, " & ", latexText) + " \\\\\n";
    return text + "\\bottomrule\n\\end{tabular}\n";
}

Table tableOf(const Chart& chart) {
    constexpr int kDigits = 12;
    Table table{chart.id,
                chart.title,
                {"series", chart.x.title, chart.y.title, "low", "high", "lower quartile", "upper quartile",
                 "method"}};
    for (const Chart::Series& series : chart.series) {
        for (const Chart::Point& point : series.points) {
            const auto& categories = chart.x.categories;
            table.rows.push_back({series.name,
                                  categories.empty() ? Table::Cell(point.x, kDigits)
                                                     : categories.at(static_cast<std::size_t>(point.x)),
                                  {point.y, kDigits},
                                  {point.low, kDigits},
                                  {point.high, kDigits},
                                  {point.lowerQuartile, kDigits},
                                  {point.upperQuartile, kDigits},
                                  table.rows.empty() ? chart.caption : ""});
        }
    }
    return table;
}

}  // namespace heuriscope
