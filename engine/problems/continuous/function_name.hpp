#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "engine/problems/continuous/test_function.hpp"

namespace heuriscope {

inline constexpr int kMostDimensions = 10'000;

struct TestFunctionFacts {
    std::string_view name;
    std::string_view title;
    std::string_view description;
    TestFunction function = TestFunction::sphere;
    double reach = 0;        ///< Each variable runs from −reach to reach.
    double optimum = 0;      ///< Each variable's best value, before any shift.
    double leastEach = 0;    ///< The least value, for each variable.
    double shiftedBias = 0;  ///< Added to the shifted form.
};

std::span<const TestFunctionFacts> testFunctions();

/// `NAME:DIMENSION`, `shifted-NAME:DIMENSION`, `shifted-NAME:DIMENSION:SEED` or `formula:DIMENSION`.
struct FunctionName {
    const TestFunctionFacts* facts = nullptr;  ///< Null for a formula.
    int dimension = 2;
    bool shifted = false;
    std::uint64_t shiftSeed = 1;

    /// Throws InputError.
    static FunctionName parse(std::string_view text);
    [[nodiscard]] std::string text() const;
};

/// Whether an INSTANCE means a function rather than a file, however wrong the part after its name may be.
bool namesFunction(std::string_view instance);

}  // namespace heuriscope
