#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "engine/problems/continuous/test_function.hpp"

namespace heuriscope {

inline constexpr int kMostDimensions = 10'000;
/// Making a BBOB function's rotations takes the cube of its dimension.
inline constexpr int kMostBbobDimensions = 200;
inline constexpr int kMostBbobInstances = 100'000;
inline constexpr int kMostBlackBoxDimensions = 1 << 24;

struct TestFunctionFacts {
    std::string_view name;
    std::string_view title;
    std::string_view description;
    TestFunction function = TestFunction::sphere;
    double reach = 0;        ///< Each variable runs from −reach to reach.
    double optimum = 0;      ///< Each variable's best value, before any shift.
    double leastEach = 0;    ///< The least value, for each variable.
    double shiftedBias = 0;  ///< Added to the shifted form.
    int bbob = 0;            ///< From 1 to 24 for a BBOB function, of which `reach` alone holds.
};

std::span<const TestFunctionFacts> testFunctions();
std::span<const TestFunctionFacts> bbobFunctions();

/// `NAME:DIMENSION`, `shifted-NAME:DIMENSION[:SEED]`, `bbob-F:DIMENSION[:INSTANCE]`, `formula:DIMENSION` or
/// `black-box:DIMENSION[:TITLE]`.
struct FunctionName {
    const TestFunctionFacts* facts = nullptr;  ///< Null for a formula.
    int dimension = 2;
    bool shifted = false;
    std::uint64_t shiftSeed = 1;
    int instance = 1;        ///< Of a BBOB function.
    std::string title = {};  ///< Of a black box.

    /// Throws InputError.
    static FunctionName parse(std::string_view text);
    [[nodiscard]] std::string text() const;
    [[nodiscard]] bool isBbob() const { return facts != nullptr && facts->bbob > 0; }
    /// An objective that only its owner can evaluate: see BlackBoxProblem.
    [[nodiscard]] bool isBlackBox() const;
};

/// Whether an INSTANCE means a function rather than a file, however wrong the part after its name may be.
bool namesFunction(std::string_view instance);

}  // namespace heuriscope
