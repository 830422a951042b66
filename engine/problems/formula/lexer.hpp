#pragma once

#include <string_view>
#include <vector>

namespace heuriscope {

struct FormulaToken {
    enum class Kind { number, name, quoted, sign, end };

    Kind kind = Kind::end;
    std::string_view
        text;  ///< Typographic signs, such as × and π, read as their plain forms. Without quotes.
    int first = 0;
    int end = 0;
};

/// The last token is the end. Throws FormulaError.
std::vector<FormulaToken> splitFormula(std::string_view text);

}  // namespace heuriscope
