#include "engine/population/evaluators/function_evaluator.hpp"

#include <array>

#include "engine/problems/continuous/bbob_instance.hpp"
#include "engine/problems/formula/formula.hpp"
#include "engine/support/solo_lanes.hpp"

namespace heuriscope {
namespace {

template <class Real>
class TestFunctionEvaluator final : public FunctionEvaluator {
public:
    explicit TestFunctionEvaluator(const FunctionProblem& function)
        : FunctionEvaluator(function),
          kind_(function.functionName().facts->function),
          optimum_(function.optimum().begin(), function.optimum().end()),
          frequencies_(function.frequencies().begin(), function.frequencies().end()) {}

    Cost evaluateRow(const GeneFormat& format, std::byte* genes) const override {
        const TestPoint<Real> point{reinterpret_cast<const Real*>(genes), optimum_.data(),
                                    frequencies_.data(), format.genes};
        return vectorised([&] { return costOfReal(errorOf(kind_, SoloLanes{}, point)); });
    }

private:
    TestFunction kind_;
    std::vector<Real> optimum_;
    std::vector<Real> frequencies_;
};

class BbobEvaluator final : public FunctionEvaluator {
public:
    using FunctionEvaluator::FunctionEvaluator;

    Cost evaluateRow(const GeneFormat& format, std::byte* genes) const override {
        std::array<double, kMostBbobDimensions> x;
        for (int index = 0; index < format.genes; ++index) x[index] = format.gene(genes, index);
        return costOfReal(function().bbob()->error(std::span(x).first(format.genes)));
    }
};

class FormulaEvaluator final : public FunctionEvaluator {
public:
    FormulaEvaluator(const FunctionProblem& function, std::stop_token cancel)
        : FunctionEvaluator(function), cancel_(std::move(cancel)) {}

    Cost evaluateRow(const GeneFormat& format, std::byte* genes) const override {
        if (cancel_.stop_requested()) return kInfiniteCost;
        const Formula& formula = *function().formula();
        if (format.inDouble) return costOfReal(formula.score(reinterpret_cast<const double*>(genes)));
        return costOfReal(formula.score(reinterpret_cast<const float*>(genes)));
    }

private:
    std::stop_token cancel_;
};

}  // namespace

std::unique_ptr<RowEvaluator> makeFunctionEvaluator(const FunctionProblem& function, bool inDouble,
                                                    const std::stop_token& cancel) {
    if (function.formula() != nullptr) return std::make_unique<FormulaEvaluator>(function, cancel);
    if (function.bbob() != nullptr) return std::make_unique<BbobEvaluator>(function);
    if (inDouble) return std::make_unique<TestFunctionEvaluator<double>>(function);
    return std::make_unique<TestFunctionEvaluator<float>>(function);
}

const FunctionProblem* functionOf(const Evaluator& evaluator) {
    const auto* known = dynamic_cast<const FunctionEvaluator*>(&evaluator);
    return known != nullptr ? &known->function() : nullptr;
}

}  // namespace heuriscope
