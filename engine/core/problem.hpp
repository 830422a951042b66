#pragma once

#include <concepts>
#include <memory>

#include "engine/core/cost.hpp"
#include "engine/core/solution.hpp"

namespace heuriscope {

enum class ProblemKind { routing, continuous };

/// What a run needs to know of any problem.
class ProblemDefinition {
public:
    virtual ~ProblemDefinition() = default;

    [[nodiscard]] virtual ProblemKind kind() const = 0;
    [[nodiscard]] virtual std::string name() const = 0;
    /// The variables of a function, or the customers of a route.
    [[nodiscard]] virtual int dimension() const = 0;
    /// Equal for problems whose costs compare. Run files and studies keep it.
    [[nodiscard]] virtual std::string fingerprint() const = 0;

    /// For a solution that came from a file or from another process.
    [[nodiscard]] virtual bool isValid(const Solution& solution) const = 0;
    [[nodiscard]] virtual ObjectiveValue evaluate(const Solution& solution) const = 0;

    /// Turns a search's Cost into what curves show.
    [[nodiscard]] virtual CostScale costScale() const = 0;
    /// Whether a search's Cost is always the objective's value itself.
    [[nodiscard]] virtual bool hasExactCosts() const = 0;
    /// The highest Cost that may meet a target for the objective's value. Where costs are not exact, only the
    /// solution's own value can tell.
    [[nodiscard]] virtual Cost costOfTarget(double target) const = 0;
    [[nodiscard]] virtual bool reachesTarget(const ObjectiveValue& value, double target) const {
        return value.isFeasible() && (maximises() ? value.real >= target : value.real <= target);
    }

    /// If so, a search's Cost is that of the negated value. Values, targets and curves keep their own sign.
    [[nodiscard]] virtual bool maximises() const { return false; }
    [[nodiscard]] bool isBetter(const ObjectiveValue& one, const ObjectiveValue& other) const {
        if (!one.isFeasible() || !other.isFeasible()) return one.violation < other.violation;
        return maximises() ? one.real > other.real : one.real < other.real;
    }
};

/// What a run solves. Cheap to copy.
class Problem {
public:
    template <std::derived_from<ProblemDefinition> Definition>
    Problem(Definition definition) : definition_(std::make_shared<const Definition>(std::move(definition))) {}

    const ProblemDefinition* operator->() const { return definition_.get(); }

    /// Null if it is of another type.
    template <class Definition>
    [[nodiscard]] const Definition* as() const {
        return dynamic_cast<const Definition*>(definition_.get());
    }
    /// For code that takes only that type.
    template <class Definition>
    [[nodiscard]] const Definition& get() const {
        return dynamic_cast<const Definition&>(*definition_);
    }

private:
    std::shared_ptr<const ProblemDefinition> definition_;
};

/// The problems that an algorithm takes.
struct ProblemClass {
    const char* name;  ///< To follow "solves".
    bool (*contains)(const Problem&);
};

inline constexpr ProblemClass kAllProblems{"routes and functions", [](const Problem&) { return true; }};
inline constexpr ProblemClass kRoutes{
    "routes", [](const Problem& problem) { return problem->kind() == ProblemKind::routing; }};
inline constexpr ProblemClass kFunctions{
    "functions", [](const Problem& problem) { return problem->kind() == ProblemKind::continuous; }};

}  // namespace heuriscope
