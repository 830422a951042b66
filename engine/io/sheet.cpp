#include "engine/io/sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "engine/io/written_numbers.hpp"
#include "engine/problem/instance.hpp"

namespace heuriscope {
namespace {

constexpr std::size_t kSampleBytes = 1 << 20;

int lineBreaksIn(std::string_view text) {
    int breaks = 0;
    for (std::size_t at = 0; at < text.size(); ++at)
        breaks += text[at] == '\n' || (text[at] == '\r' && !text.substr(at).starts_with("\r\n")) ? 1 : 0;
    return breaks;
}

/// The place of the quote that closes the one that `text` starts with.
std::size_t closingQuote(std::string_view text) {
    std::size_t at = text.find('"', 1);
    while (at != std::string_view::npos && text.substr(at).starts_with("\"\"")) at = text.find('"', at + 2);
    return at;
}

}  // namespace

Sheet::Sheet(std::string_view text, std::string file) : file_(std::move(file)) {
    // Where two do equally well the first wins, since a comma may be a decimal mark.
    std::pair<int, char> best{0, ','};
    for (const char separator : {'\t', ';', '|', ' ', ','}) {
        separator_ = separator;
        cut(text.substr(0, kSampleBytes), kSampleRows);
        const int found = tally().rowsOfNumbers;
        if (found > best.first) best = {found, separator};
    }
    separator_ = best.second;
    requireRoom(text);
    if (const int line = cut(text, SIZE_MAX))
        throw InputError(file_, line, "a quote is opened and never closed");
    const auto closes = [](std::string_view word) { return upperCased(word) == "EOF" || word == "```"; };
    while (rows() > 1 && filledIn(rows() - 1) == 1 && closes(cell(rows() - 1, 0))) rows_.pop_back();
}

void Sheet::requireRoom(std::string_view text) const {
    constexpr int kTitleRows = 100;
    std::size_t cells = 0;
    int rows = 0;
    bool filled = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool ends = text[at] == '\n' || text[at] == '\r';
        const bool blank = text[at] == ' ' || text[at] == '\t';
        const bool opensRow = !ends && !filled && !blank && text[at] != separator_;
        const bool separates =
            separator_ == ' ' ? blank && at > 0 && text[at - 1] > ' ' : text[at] == separator_;
        filled = !ends && (filled || opensRow);
        rows += opensRow ? 1 : 0;
        cells += opensRow || separates ? 1 : 0;
        if (cells > kMostCells || rows > kMostCities + kTitleRows)
            throw InputError(
                file_, 1 + lineBreaksIn(text.substr(0, at)),
                fmt::format("a table may have up to {} rows and {} cells", kMostCities, kMostCells));
    }
}

int Sheet::cut(std::string_view text, std::size_t mostRows) {
    const std::string_view padding = separator_ == '\t' ? " " : " \t";
    const auto endsCell = [this](char c) {
        return c == separator_ || c == '\n' || c == '\r' || (separator_ == ' ' && c == '\t');
    };
    cells_.clear();
    rows_.clear();
    int line = 1;
    for (int rowLine = 1; rows_.size() < mostRows;) {
        text.remove_prefix(std::min(text.find_first_not_of(padding), text.size()));
        const std::size_t quote = text.starts_with('"') ? closingQuote(text) : 0;
        if (quote == std::string_view::npos) return line;
        const std::size_t length =
            std::find_if(text.begin() + static_cast<std::ptrdiff_t>(quote), text.end(), endsCell) -
            text.begin();
        const std::string_view whole = trimmed(text.substr(0, length));
        const std::string_view cell =
            quote > 0 && whole.size() == quote + 1 ? trimmed(whole.substr(1, quote - 1)) : whole;
        if (separator_ != ' ' || !whole.empty()) cells_.push_back(cell);
        line += lineBreaksIn(text.substr(0, quote));
        text.remove_prefix(length);
        if (text.empty() || text.front() == '\n' || text.front() == '\r') {
            endRow(rowLine);
            rowLine = ++line;
        }
        if (text.empty()) break;
        text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
    }
    return 0;
}

void Sheet::endRow(int line) {
    const std::size_t first = rows_.empty() ? 0 : rows_.back().end;
    const std::span<std::string_view> all = std::span(cells_).subspan(first);
    std::size_t kept = std::ranges::all_of(all, &std::string_view::empty) ? 0 : all.size();
    if (separator_ == ' ' && kept > 0) {
        // Between spaces, a row's words make one name, and a heading keeps its unit.
        const bool hasNumbers = std::ranges::any_of(all, looksLikeNumber);
        const auto isWord = [](std::string_view cell) {
            return !cell.empty() && cell != "-" && !looksLikeNumber(cell);
        };
        kept = 1;
        for (const std::string_view cell : all.subspan(1)) {
            std::string_view& last = all[kept - 1];
            if (hasNumbers ? isWord(cell) && isWord(last) : cell.starts_with('(') || cell.starts_with('[')) {
                last = {last.data(), cell.data() + cell.size()};
            } else {
                all[kept++] = cell;
            }
        }
    }
    cells_.resize(first + kept);
    if (kept > 0) rows_.push_back({cells_.size(), line});
}

Sheet::Tally Sheet::tally() const {
    std::map<int, int> rowsOfWidth;
    Tally found;
    for (int index = 0, most = 0; index < std::min(rows(), kSampleRows); ++index) {
        if (numbersIn(index) < 2) continue;
        ++found.rowsOfNumbers;
        if (const int count = ++rowsOfWidth[width(index)]; count > most)
            std::tie(most, found.width) = std::pair(count, width(index));
    }
    return found;
}

std::span<const std::string_view> Sheet::row(int index) const {
    const std::size_t first = index == 0 ? 0 : rows_[index - 1].end;
    return std::span(cells_).subspan(first, rows_[index].end - first);
}

std::string_view Sheet::cell(int index, int column) const {
    return column < width(index) ? row(index)[column] : std::string_view();
}

int Sheet::numbersIn(int index) const {
    return static_cast<int>(std::ranges::count_if(row(index), looksLikeNumber));
}

int Sheet::filledIn(int index) const {
    return width(index) - static_cast<int>(std::ranges::count_if(row(index), &std::string_view::empty));
}

void Sheet::fail(int index, std::string_view cause) const {
    throw InputError(file_, index >= 0 && index < rows() ? lineOf(index) : 1, cause);
}

std::string textOf(std::string_view cell) {
    if (cell.size() > 1 && cell.front() == '\'' &&
        std::string_view("=+-@").find(cell[1]) != std::string_view::npos)
        cell.remove_prefix(1);
    std::string text;
    for (std::size_t at = 0; at < cell.size();
         at += cell.substr(at).starts_with("\"\"") || cell.substr(at).starts_with("\r\n") ? 2 : 1)
        text += kWhitespace.find(cell[at]) != std::string_view::npos ? ' ' : cell[at];
    return printable(text);
}

}  // namespace heuriscope
