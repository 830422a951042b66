#include <algorithm>
#include <functional>

#include "engine/problems/formula/formula.hpp"
#include "engine/support/solo_lanes.hpp"

namespace heuriscope {
namespace {

using Kind = Expression::Kind;

/// Evaluates an expression for `count` successive values of one counter.
template <class Real>
struct Batch {
    using Values = std::array<Real, kPartialResults>;

    const Real* x = nullptr;
    Counters counters{};
    int running = 0;  ///< The counter that advances.
    int count = 1;

    void evaluate(const Expression& expression, Real* values) const {
        switch (expression.kind) {
            case Kind::number: std::fill_n(values, count, static_cast<Real>(expression.number)); return;
            case Kind::counter: return countUp(expression.depth, values);
            case Kind::variable: return gather(expression.index, values);
            case Kind::add: return combine(expression, values, std::plus<>());
            case Kind::subtract: return combine(expression, values, std::minus<>());
            case Kind::multiply: return combine(expression, values, std::multiplies<>());
            case Kind::divide: return combine(expression, values, std::divides<>());
            case Kind::negate:
                evaluate(expression.operands[0], values);
                std::transform(values, values + count, values, std::negate<>());
                return;
            case Kind::wholePower: return raise(expression, values);
            case Kind::call: return call(expression, values);
            case Kind::sum: return foldEach(expression, values, 0, std::plus<>());
            case Kind::product: return foldEach(expression, values, 1, std::multiplies<>());
        }
    }

private:
    void countUp(int depth, Real* values) const {
        const int first = counters[depth];
        const int step = depth == running ? 1 : 0;
        SoloLanes::fill(values, count, [=](int at) { return static_cast<Real>(first + step * at); });
    }

    void gather(const Index& index, Real* values) const {
        const Real* first = x + index.at(counters);
        const std::int64_t step = index.multiples[running];
        if (step == 1) {
            std::copy_n(first, count, values);
        } else {
            for (int at = 0; at < count; ++at) values[at] = first[step * at];
        }
    }

    template <class Operation>
    void combine(const Expression& expression, Real* values, Operation operation) const {
        Values others;
        evaluate(expression.operands[0], values);
        evaluate(expression.operands[1], others.data());
        std::transform(values, values + count, others.begin(), values, operation);
    }

    void raise(const Expression& expression, Real* values) const {
        Values bases;
        evaluate(expression.operands[0], bases.data());
        std::copy_n(bases.begin(), count, values);
        for (int factors = 1; factors < static_cast<int>(expression.number); ++factors)
            std::transform(values, values + count, bases.begin(), values, std::multiplies<>());
    }

    void call(const Expression& expression, Real* values) const {
        Values others;
        evaluate(expression.operands[0], values);
        if (expression.operands.size() > 1) evaluate(expression.operands[1], others.data());
        if constexpr (kIsDouble<Real>) {
            expression.function->inDouble(values, others.data(), count);
        } else {
            expression.function->inFloat(values, others.data(), count);
        }
    }

    template <class Operation>
    void foldEach(const Expression& fold, Real* values, Real neutral, Operation operation) const {
        for (int at = 0; at < count; ++at) {
            Batch inner{x, counters, fold.depth, 0};
            inner.counters[running] += at;
            const auto first = static_cast<int>(fold.index.at(inner.counters));
            const int terms = static_cast<int>(fold.last.at(inner.counters)) - first + 1;
            Values partial;
            Values part;
            const int used = std::clamp(terms, 0, kPartialResults);
            std::fill_n(partial.begin(), used, neutral);
            for (int done = 0; done < terms; done += kPartialResults) {
                inner.counters[fold.depth] = first + done;
                inner.count = std::min(terms - done, kPartialResults);
                inner.evaluate(fold.operands[0], part.data());
                std::transform(part.begin(), part.begin() + inner.count, partial.begin(), partial.begin(),
                               operation);
            }
            values[at] = SoloLanes::fold(
                used, neutral, [&](int term) { return partial[term]; }, operation);
        }
    }
};

}  // namespace

template <class Real>
Real evaluateFormula(const Expression& formula, const Real* x) {
    typename Batch<Real>::Values values;
    Batch<Real>{x}.evaluate(formula, values.data());
    return values[0];
}

template float evaluateFormula(const Expression&, const float*);
template double evaluateFormula(const Expression&, const double*);

}  // namespace heuriscope
