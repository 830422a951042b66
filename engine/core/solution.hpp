#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace heuriscope {

/// A city's index in file order, from 0. City 0 is the depot.
using City = std::int32_t;
inline constexpr City kDepot = 0;

/// Every city once, depot first.
using Tour = std::vector<City>;

/// A problem fills the part that suits its kind.
struct Solution {
    Tour tour = {};
    std::vector<double> x = {};  ///< Empty while no point has had a finite value.

    bool operator==(const Solution&) const = default;
};

/// An objective's value as users see it. Whole values keep all 64 bits, which a double would not.
struct ObjectiveValue {
    double real = 0;
    std::optional<std::int64_t> whole;
    std::optional<double> error =
        {};                ///< The value less the least possible, with all its digits, where that is known.
    double violation = 0;  ///< The sum of the amounts by which constraints are broken.

    [[nodiscard]] bool isFeasible() const { return violation == 0; }
    [[nodiscard]] std::string text() const;
};

}  // namespace heuriscope
