#include "ui/session/setup.hpp"

#include <utility>

#include "engine/algorithms/registry.hpp"

namespace heuriscope::ui {

Setup::Setup() {
    draft_.formula = "sum(x[i]^2/8 - cos(3*x[i])) + sin(x[0]*x[n-1])";
    draft_.bounds = "-5:5";
    settleObjective();
}

RunSpec Setup::spec() const {
    if (!faults_.empty()) throw InputError(faults_.begin()->second);
    RunSpec spec = draft_;
    spec.parameters = parameters();
    if (hasFunction()) {
        spec.objective.reset();
        spec.rounding.reset();
    }
    if (!hasFunction() || FunctionName::parse(spec.instance).facts != nullptr)
        spec.formula = spec.bounds = "";
    return spec;
}

void Setup::edit(Part part, const std::function<void(RunSpec&)>& change) {
    try {
        change(draft_);
        faults_.erase(part);
    } catch (const InputError& error) {
        faults_[part] = error.what();
    }
    Q_EMIT changed();
}

void Setup::setSpec(RunSpec spec) {
    spec.instance = draft_.instance;
    spec.columns = draft_.columns;
    if (spec.formula.empty()) spec.formula = draft_.formula;
    if (spec.bounds.empty()) spec.bounds = draft_.bounds;
    spec.start.clear();
    spec.edits.clear();
    draft_ = std::move(spec);
    settleObjective();
    faults_.clear();
    edit(Part::algorithm, [](RunSpec& draft) {
        draft.parameters = findAlgorithm(draft.algorithm).complete(draft.parameters);
    });
    Q_EMIT replaced();
}

void Setup::setLoaded(std::shared_ptr<const LoadedInstance> loaded) {
    loaded_ = std::move(loaded);
    draft_.instance = loaded_->source;
    draft_.columns = loaded_->columns;
    faults_.erase(Part::instance);
    if (hasFunction() && !findAlgorithm(draft_.algorithm).evolvesPopulation) {
        draft_.algorithm = kDefaultForFunctions;
        draft_.parameters = {};
    }
    Q_EMIT instanceChanged();
    Q_EMIT changed();
}

void Setup::suitNewInstance(bool keepObjective) {
    if (!keepObjective || hasFunction()) draft_.objective.reset();
    settleObjective();
    draft_.rounding.reset();
    draft_.stop.target.reset();
    ParameterValues rules;
    rules.set("target", Automatic{});
    // A function can be solved in milliseconds, and a full time limit would leave nothing of its curve to
    // see.
    constexpr std::int64_t kFunctionStall = 500;
    if (draft_.stop.stall.value_or(kFunctionStall) == kFunctionStall) {
        draft_.stop.stall = hasFunction() ? std::optional(kFunctionStall) : std::nullopt;
        rules.set("stall", hasFunction() ? ParameterValue(kFunctionStall) : Automatic{});
    }
    Q_EMIT valuesSet(Part::stop, rules);
    Q_EMIT instanceChanged();
    Q_EMIT changed();
}

void Setup::settleObjective() {
    if (!draft_.objective)
        draft_.objective = loaded_ && loaded_->instance ? loaded_->instance->usualObjective : Objective::tsp;
}

void Setup::markStarted() {
    started_ = spec();
    Q_EMIT changed();
}

void Setup::setReach(Reach reach) {
    if (std::exchange(reach_, reach) != reach) Q_EMIT changed();
}

bool Setup::differsFromRun() const {
    return started_ && faults_.empty() && spec() != *started_;
}

bool Setup::differsWithinReach() const {
    if (reach_ == Reach::nextRun || !hasRunsAlgorithm() || !differsFromRun()) return false;
    return reach_ == Reach::fork ? canContinueRun() : spec() == startedWithLiveValues();
}

bool Setup::canContinueRun() const {
    if (!hasRunsAlgorithm()) return false;
    RunSpec now = spec();
    now.devices = started_->devices;
    now.split = started_->split;
    now.sync = started_->sync;
    now.stop = started_->stop;
    return now == startedWithLiveValues();
}

ParameterValues Setup::parameters() const {
    if (faults_.contains(Part::algorithm)) throw InputError(faults_.at(Part::algorithm));
    return findAlgorithm(draft_.algorithm).complete(draft_.parameters);
}

/// With what `auto` came to, where that is known.
ParameterValues Setup::liveValues() const {
    const ParameterValues given = parameters();
    const auto chosen = chosen_.find(draft_.algorithm);
    ParameterValues values;
    for (const Parameter& parameter : findAlgorithm(draft_.algorithm).parameters) {
        const bool isSettled = given.isAutomatic(parameter.name) && chosen != chosen_.end();
        if (parameter.live)
            values.set(parameter.name, (isSettled ? chosen->second : given).all().at(parameter.name));
    }
    return values;
}

RunSpec Setup::startedWithLiveValues() const {
    RunSpec started = *started_;
    const ParameterValues given = parameters();
    for (const Parameter& parameter : findAlgorithm(started.algorithm).parameters) {
        if (parameter.live) started.parameters.set(parameter.name, given.all().at(parameter.name));
    }
    return started;
}

ParameterValues Setup::liveChangesFrom(const ParameterValues& present) const {
    ParameterValues changes;
    const ParameterValues live = hasRunsAlgorithm() ? liveValues() : ParameterValues{};
    for (const auto& [name, value] : live.all()) {
        if (!live.isAutomatic(name) && value != present.all().at(name)) changes.set(name, value);
    }
    return changes;
}

ParameterValues Setup::takeLiveChanges() {
    if (!isTunable()) return {};
    // One that is still `auto` has not changed, though it comes to a number.
    ParameterValues changes;
    const RunSpec now = startedWithLiveValues();
    const ParameterValues candidates = liveChangesFrom(started_->parameters);
    for (const auto& [name, value] : candidates.all()) {
        if (now.parameters.all().at(name) != started_->parameters.all().at(name)) changes.set(name, value);
    }
    started_ = now;
    Q_EMIT changed();
    return changes;
}

void Setup::setLive(const ParameterValues& values) {
    if (!hasRunsAlgorithm()) return;
    const ParameterValues own = isTunable() ? liveValues() : ParameterValues{};
    ParameterValues changes;
    for (const Parameter& parameter : findAlgorithm(draft_.algorithm).parameters) {
        const ParameterValue& value = values.all().at(parameter.name);
        if (!parameter.live || (isTunable() && own.all().at(parameter.name) == value)) continue;
        changes.set(parameter.name, value);
        draft_.parameters.set(parameter.name, value);
    }
    Q_EMIT valuesSet(Part::algorithm, changes);
    if (isTunable()) started_ = startedWithLiveValues();
    Q_EMIT changed();
}

}  // namespace heuriscope::ui
