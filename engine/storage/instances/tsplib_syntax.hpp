// The parts of TSPLIB's syntax that more than one reader needs.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/problems/routing/distance.hpp"
#include "engine/storage/instances/scanner.hpp"

namespace heuriscope {

struct Keyword {
    std::string key;         ///< In upper case.
    std::string_view value;  ///< The rest of the line; empty for a section, whose data is left unread.

    /// The value's first word in upper case: some files add a remark after it.
    [[nodiscard]] std::string option() const;
};

/// Reads `KEY: value`, `KEY : value`, `KEY value` or the name of a section.
Keyword readKeyword(Scanner& scanner);

struct NumberedRows {
    int count = 0;
    int axes = 2;  ///< 2 or 3.
    int firstId = 1;
    std::string_view countSource;  ///< What stated the count, for errors.
    bool geographic = false;
};

/// Reads rows of `id x y [z]`, which may come in any order, and returns the points by id.
std::vector<Point> readNumberedPoints(Scanner& scanner, const NumberedRows& rows);

/// Fails unless row `index` of `count` follows.
void expectRow(const Scanner& scanner, int index, int count, std::string_view countSource);
/// Fails if more rows follow.
void expectNoMoreRows(const Scanner& scanner, int count, std::string_view countSource);

}  // namespace heuriscope
