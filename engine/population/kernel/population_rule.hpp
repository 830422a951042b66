// A population algorithm is a rule. One generation of an island is, on any device:
//
//   tell the rule the last generation's costs                            tellIsland, tellMembers
//   for each place, in parallel:                                         fillPlace
//       copy one of the elite, or ask the rule for a child and evaluate it
//       keep the child or its parent, as the SelectionPolicy says
#pragma once

#include "engine/population/kernel/generation_context.hpp"
#include "engine/problems/continuous/test_function.hpp"

namespace heuriscope {

/// What a rule fills in: the genes, and the scalars and rows of its state.
template <class Real, class State = NoState>
struct Child {
    Real* genes;
    State state;
    StateView<State, Real> stored;

    [[nodiscard]] HS_PORTABLE Real* row(typename State::Row which) const { return stored.row(which); }
};

template <class Rule>
inline constexpr bool kHasIslandState =
    kScalarBytes<typename Rule::IslandState> + Rule::IslandState::kRows > 0;

// clang-format off
/// `Lanes` share one individual's genes (solo_lanes.hpp), and a `Team` shares an island (solo_team.hpp).
/// rule_state.hpp says what a state is. An individual's follows it through selection, migration, resizing and
/// checkpoints. An island's scalars are value-initialised at each start, and checkpoints keep all of it.
template <class Rule, class Real, class Lanes, class Team>
concept PopulationRule = __is_trivially_copyable(Rule) &&
    requires(const Rule rule, Lanes lanes, const GenerationContext<Real>& context, int member,
             const typename Rule::Draws& draws, Child<Real, typename Rule::IndividualState>& child) {
        // Makes a random individual.
        rule.start(lanes, context, member, child);
        // Makes the random choices that need no parents, which a GPU does while it waits for them.
        static_cast<typename Rule::Draws>(rule.draw(context, member));
        // Makes the child for a place, and says how it came about.
        static_cast<Role>(rule.ask(lanes, context, member, draws, child));
    } &&
    (!kHasIslandState<Rule> || requires(const Rule rule, Team team, const GenerationContext<Real>& context) {
        // Updates the island's state from an evaluated generation: once, after migration and before any ask.
        // A rule may also have tellMembers(team, context, first, end), for work that several teams can share.
        // It runs beside `tell`, so it must not read what that writes.
        rule.tell(team, context);
    });
// clang-format on

/// `share` of the way from `lower` to `upper`.
template <class Real>
HS_PORTABLE Real pointBetween(Real lower, Real upper, Real share) {
    return lesser(lower + share * (upper - lower), upper);
}

/// Going only halfway from `x` to a bound that was crossed keeps genes from piling up on it.
template <class Real>
HS_PORTABLE Real halfwayIfBeyond(Real mutant, Real x, Real lower, Real upper) {
    const Real bounded = clamped(mutant, lower, upper);
    return bounded == mutant ? mutant : (x + bounded) / 2;
}

/// No state, and a start that is uniform within the bounds.
struct RuleDefaults {
    using IndividualState = NoState;
    using IslandState = NoState;

    template <class Lanes, class Real, class State>
    HS_PORTABLE static void start(Lanes lanes, const GenerationContext<Real>& context, int member,
                                  Child<Real, State>& child) {
        RandomStream random = context.random(member);
        fillAtRandom(lanes, context, GeneRandom(random), child.genes);
    }

    template <class Lanes, class Real>
    HS_PORTABLE static void fillAtRandom(Lanes lanes, const GenerationContext<Real>& context,
                                         GeneRandom draws, Real* genes) {
        const auto geneOf = [=](int gene, Real lower, Real upper) {
            return pointBetween(lower, upper, draws.uniform<Real>(gene));
        };
        lanes.fill(genes, context.genes(), geneOf, context.lower(), context.upper());
    }
};

// What fillPlace evaluates a child with. A formula's is compiled at run time.
struct TestFunctionCost {
    static constexpr bool kDeferred = false;

    TestFunction function = TestFunction::sphere;

    template <class Lanes, class Real>
    HS_PORTABLE Cost operator()(Lanes lanes, const GenerationContext<Real>& context, const Real* x) const {
        return costOfReal(errorOf(function, lanes,
                                  TestPoint<Real>{x, context.constant(Constant::optimum),
                                                  context.constant(Constant::frequency), context.genes()}));
    }
};
/// An Evaluator will give the costs of a whole batch, and SelectSurvivors then do the rest.
struct DeferredCost {
    static constexpr bool kDeferred = true;
};

template <class Team, class Rule, class Real>
HS_PORTABLE void tellIsland(Team team, const Rule& rule, const GenerationContext<Real>& context) {
    if (!context.isStart()) return rule.tell(team, context);
    if (team.isLeader()) context.template islandState<typename Rule::IslandState>().store({});
}

template <class Team, class Rule, class Real>
HS_PORTABLE void tellMembers([[maybe_unused]] Team team, const Rule& rule,
                             const GenerationContext<Real>& context, [[maybe_unused]] int first,
                             [[maybe_unused]] int end) {
    if constexpr (requires { rule.tellMembers(team, context, first, end); }) {
        if (!context.isStart() && first < end) rule.tellMembers(team, context, first, end);
    }
}

/// Shares out `use(member, load(member))` for the members below `end`, so that a GPU's loads overlap.
template <class Team, class Load, class Use>
HS_PORTABLE void forEachLoaded(Team team, int end, Load load, Use use) {
    constexpr int kAtOnce = Team::kSolo ? 1 : 4;
    for (int first = team.rank(); first < end; first += kAtOnce * team.size()) {
        decltype(load(0)) held[kAtOnce];
        HS_UNROLL
        for (int at = 0; at < kAtOnce; ++at) held[at] = load(lesser(first + at * team.size(), end - 1));
        HS_UNROLL
        for (int at = 0; at < kAtOnce; ++at) {
            if (first + at * team.size() < end) use(first + at * team.size(), held[at]);
        }
    }
}

/// The child is made in `scratch`, or without one in its place.
template <class Lanes, class Rule, class Real, class CostOf>
HS_PORTABLE void fillPlace(Lanes lanes, const Rule& rule, const GenerationContext<Real>& context, int member,
                           const typename Rule::Draws& draws, Real* scratch, const CostOf& costOf) {
    using State = typename Rule::IndividualState;
    const Population& population = context.population();
    const int slot = context.slotOfChild(member);
    const StateView<State, Real> stored{population.state(slot), population.rowBytes};
    const auto record = [&](Cost cost, Role role, const State& state) {
        if (!lanes.isLeader()) return;
        population.costs[slot] = cost;
        population.roles[slot] = role;
        stored.store(state);
    };
    const auto copyStateRows = [&]([[maybe_unused]] int parent) {
        if constexpr (State::kRows > 0)
            lanes.copy(stored.row({}), context.template stateOf<State>(parent).row({}),
                       State::kRows * population.rowBytes);
    };
    if (!context.isStart() && member < context.elite()) {
        const int source = context.ranked(member);
        const Cost cost = context.costOf(source);
        lanes.copy(population.row(slot), context.genesOf(source), population.rowBytes);
        copyStateRows(source);
        return record(cost, Role::elite, context.template stateOf<State>(source).load());
    }
    const bool competes = !context.isStart() && population.policy.replacement != Replacement::always;
    const Cost parentCost = competes ? context.costOf(member) : kInfiniteCost;
    const State parentState = competes ? context.template stateOf<State>(member).load() : State{};
    Child<Real, State> child{
        scratch != nullptr ? scratch : reinterpret_cast<Real*>(population.row(slot)), {}, stored};
    Role role = Role::mutant;
    if (context.isStart()) {
        rule.start(lanes, context, member, child);
    } else {
        role = rule.ask(lanes, context, member, draws, child);
    }
    if constexpr (CostOf::kDeferred) {
        record(kUnevaluated, role, child.state);
    } else {
        lanes.sync();
        const Cost cost = costOf(lanes, context, child.genes);
        lanes.sync();
        const bool rejected = population.rejects(cost, parentCost);
        const void* genes = rejected ? context.genesOf(member) : child.genes;
        if (genes != population.row(slot)) lanes.copy(population.row(slot), genes, population.rowBytes);
        if (rejected) copyStateRows(member);
        record(rejected ? parentCost : cost, rejected ? Role::survivor : role,
               rejected ? State{parentState} : State{child.state});
        lanes.sync();
    }
}

}  // namespace heuriscope
