#include <algorithm>
#include <functional>

#include "engine/problems/formula/expression.hpp"
#include "engine/problems/formula/operations.hpp"
#include "engine/support/solo_lanes.hpp"

namespace heuriscope {
namespace {

using Kind = Expression::Kind;

/// Outside sums and products it works on single numbers. Within one, each operation works on a run of
/// successive terms, and what does not depend on the counter is found once for the run.
template <class Real>
class Interpreter {
public:
    Interpreter(const Real* x, const double* data) : x_(x), data_(data) {}

    Real value(const Expression& expression) {
        const auto operand = [&](int which) { return value(expression.operands[which]); };
        switch (expression.kind) {
            case Kind::number: return static_cast<Real>(expression.number);
            case Kind::counter: return static_cast<Real>(counters_[expression.depth]);
            case Kind::variable: return x_[expression.index.at(counters_)];
            case Kind::column:
                return static_cast<Real>(data_[expression.offset + expression.index.at(counters_)]);
            case Kind::add: return operand(0) + operand(1);
            case Kind::subtract: return operand(0) - operand(1);
            case Kind::multiply: return operand(0) * operand(1);
            case Kind::divide: return operand(0) / operand(1);
            case Kind::negate: return -operand(0);
            case Kind::wholePower: return wholePower(operand(0), static_cast<int>(expression.number));
            case Kind::choice: return choose(operand(0), operand(1), operand(2));
            case Kind::sum: return fold(expression, 0, std::plus<>());
            case Kind::product: return fold(expression, 1, std::multiplies<>());
            case Kind::call: break;
        }
        Real result = operand(0);
        const Real other = expression.operands.size() > 1 ? operand(1) : 0;
        expression.function->apply(&result, &result, &other, 1);
        return result;
    }

private:
    struct alignas(64) Room {
        Real values[kPartialResults];
    };

    /// `count` successive values of one counter, from its present one.
    struct TermRun {
        int depth = 0;
        int count = 0;

        [[nodiscard]] bool varies(const Expression& expression) const {
            return (expression.countersRead >> depth & 1) != 0;
        }
    };

    /// `valueOf` may read the entry of `to` that it sets.
    template <class ValueOf>
    static const Real* fill(Real* to, TermRun run, ValueOf valueOf) {
        vectorised([=] { SoloLanes::fill(to, run.count, valueOf); });
        return to;
    }

    /// They are in `to`, unless they already lie in a row elsewhere.
    const Real* terms(const Expression& expression, TermRun run, Real* to) {
        if (!run.varies(expression)) return fill(to, run, [same = value(expression)](int) { return same; });
        switch (expression.kind) {
            case Kind::counter:
                return fill(to, run,
                            [first = counters_[run.depth]](int at) { return static_cast<Real>(first + at); });
            case Kind::variable: return gather(x_, expression.index, run, to);
            case Kind::column: return gather(data_ + expression.offset, expression.index, run, to);
            case Kind::add: return combine(expression, run, to, std::plus<>());
            case Kind::subtract: return combine(expression, run, to, std::minus<>());
            case Kind::multiply: return combine(expression, run, to, std::multiplies<>());
            case Kind::divide: return combine(expression, run, to, std::divides<>());
            case Kind::negate:
                return fill(to, run,
                            [of = terms(expression.operands[0], run, to)](int at) { return -of[at]; });
            case Kind::wholePower: return raise(expression, run, to);
            case Kind::call: return call(expression, run, to);
            case Kind::choice: return chooseEach(expression, run, to);
            default: break;
        }
        // An inner sum or product makes runs of its own terms.
        for (int at = 0; at < run.count; ++at, ++counters_[run.depth]) to[at] = value(expression);
        counters_[run.depth] -= run.count;
        return to;
    }

    template <class Entry>
    const Real* gather(const Entry* entries, const Index& index, TermRun run, Real* to) const {
        const Entry* first = entries + index.at(counters_);
        const std::int64_t step = index.multiples[run.depth];
        if constexpr (std::is_same_v<Entry, Real>) {
            if (step == 1) return first;
        }
        return fill(to, run, [=](int at) { return static_cast<Real>(first[step * at]); });
    }

    template <class Operation>
    const Real* combine(const Expression& expression, TermRun run, Real* to, Operation operation) {
        const Expression& left = expression.operands[0];
        const Expression& right = expression.operands[1];
        if (!run.varies(left))
            return fill(to, run, [=, a = value(left), b = terms(right, run, to)](int at) {
                return operation(a, b[at]);
            });
        const Real* a = terms(left, run, to);
        if (!run.varies(right))
            return fill(to, run, [=, b = value(right)](int at) { return operation(a[at], b); });
        Room room;
        return fill(to, run,
                    [=, b = terms(right, run, room.values)](int at) { return operation(a[at], b[at]); });
    }

    const Real* raise(const Expression& expression, TermRun run, Real* to) {
        const auto exponent = static_cast<int>(expression.number);
        Room room;
        const Real* bases = terms(expression.operands[0], run, exponent > 2 ? room.values : to);
        const Real* powers = bases;
        for (int factors = 1; factors < exponent; ++factors)
            powers = fill(to, run, [=](int at) { return powers[at] * bases[at]; });
        return powers;
    }

    const Real* call(const Expression& expression, TermRun run, Real* to) {
        Room room;
        const Real* first = terms(expression.operands[0], run, to);
        const Real* second =
            expression.operands.size() > 1 ? terms(expression.operands[1], run, room.values) : first;
        expression.function->apply(to, first, second, run.count);
        return to;
    }

    const Real* chooseEach(const Expression& expression, TermRun run, Real* to) {
        Room one;
        Room other;
        const Real* conditions = terms(expression.operands[0], run, to);
        const Real* ifTrue = terms(expression.operands[1], run, one.values);
        const Real* ifFalse = terms(expression.operands[2], run, other.values);
        return fill(to, run, [=](int at) { return choose(conditions[at], ifTrue[at], ifFalse[at]); });
    }

    /// In the order of SoloLanes::fold, which a GPU follows too.
    template <class Operation>
    Real fold(const Expression& expression, Real neutral, Operation operation) {
        const auto first = static_cast<int>(expression.index.at(counters_));
        const int count = static_cast<int>(expression.last.at(counters_)) - first + 1;
        if (count <= 0) return neutral;
        const auto runFrom = [&](int done) {
            counters_[expression.depth] = first + done;
            return TermRun{expression.depth, std::min(count - done, kPartialResults)};
        };
        Room totals;
        const TermRun opening = runFrom(0);
        const Real* partial = terms(expression.operands[0], opening, totals.values);
        if (count > kPartialResults)
            partial = fill(totals.values, opening, [=](int at) { return partial[at]; });
        for (int done = kPartialResults; done < count; done += kPartialResults) {
            Room room;
            const TermRun run = runFrom(done);
            const Real* next = terms(expression.operands[0], run, room.values);
            fill(totals.values, run, [=](int at) { return operation(partial[at], next[at]); });
        }
        return vectorised([=, to = totals.values] {
            return operation(neutral,
                             combineHalves<kPartialResults / 2>(partial, to, opening.count, operation));
        });
    }

    /// SoloLanes::fold would pad them first, which takes as long as all the rest.
    template <int kHalf, class Operation>
    static Real combineHalves(const Real* from, Real* to, int count, Operation operation) {
        if constexpr (kHalf == 0) {
            return from[0];
        } else {
            if (count > kHalf) {
                const auto combined = [=](int at) { return operation(from[at], from[at + kHalf]); };
                if (count == 2 * kHalf) {
                    SoloLanes::fill(to, kHalf, combined);
                } else {
                    SoloLanes::fill(to, count - kHalf, combined);
                    for (int at = count - kHalf; at < kHalf; ++at) to[at] = from[at];
                }
                from = to;
                count = kHalf;
            }
            return combineHalves<kHalf / 2>(from, to, count, operation);
        }
    }

    const Real* x_;
    const double* data_;
    Counters counters_{};
};

}  // namespace

template <class Real>
Real evaluateExpression(const Expression& expression, const Real* x, const double* data) {
    return Interpreter<Real>(x, data).value(expression);
}

template float evaluateExpression(const Expression&, const float*, const double*);
template double evaluateExpression(const Expression&, const double*, const double*);

}  // namespace heuriscope
