#include "engine/study/report/comparison.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "engine/study/report/summaries.hpp"
#include "engine/study/statistics/ranking.hpp"

namespace heuriscope {
namespace {

constexpr std::int64_t kUnknownCount = -1;

ComparedInstance comparedInstance(const SweepPlan& plan, int instance,
                                  const std::vector<Contender>& contenders) {
    using Source = ComparedInstance::Source;
    const RunSpec spec = plan.specOf(instance, 0);
    ComparedInstance compared{printable(std::filesystem::path(spec.instance).stem().string())};
    for (const Contender& contender : contenders) {
        for (const Outcome* run : contender.ranOn(instance)) {
            compared.name = run->problem;
            if (std::isnan(run->bestKnown)) continue;
            compared.bestKnown = run->bestKnown;
            compared.source = run->isBestKnownOptimal ? Source::optimal : Source::published;
        }
    }
    if (!namesFunction(spec.instance)) return compared;
    compared.variables = FunctionName::parse(spec.instance).dimension;
    if (spec.formula.empty() && !FunctionName::parse(spec.instance).isBlackBox()) {
        compared.bestKnown = 0;
        compared.source = Source::optimal;
    }
    return compared;
}

}  // namespace

std::vector<const Outcome*> Contender::ranOn(int instance) const {
    std::vector<const Outcome*> ran = runs[instance];
    std::erase_if(ran, [](const Outcome* run) { return run == nullptr || !run->ran(); });
    return ran;
}

std::vector<const Outcome*> Contender::ranOnAll() const {
    std::vector<const Outcome*> ran;
    for (int instance = 0; instance < std::ssize(runs); ++instance)
        std::ranges::copy(ranOn(instance), std::back_inserter(ran));
    return ran;
}

bool ComparedInstance::isHit(double cost) const {
    constexpr double kSolved = 1e-8;  // As in COCO.
    constexpr double kRoundOff = 1e-10;
    return cost <= bestKnown + (variables > 0 ? kSolved : kRoundOff * std::abs(bestKnown));
}

double ComparedInstance::gapOf(double cost) const {
    return variables > 0 || bestKnown == 0 ? NAN : 100 * (cost - bestKnown) / std::abs(bestKnown);
}

Comparison::Comparison(const Study& study, const Outcomes& done) : plan(study), outcomes(done) {
    const auto count = static_cast<int>(plan.instances.size());
    for (int setUp = 0; setUp < plan.setUps(); ++setUp) {
        Contender& contender = contenders.emplace_back(Contender{plan.nameOf(setUp)});
        contender.runs.resize(count);
        for (int instance = 0; instance < count; ++instance) {
            for (const std::string& key : plan.keysOf(instance, setUp)) {
                const auto found = outcomes.find(key);
                contender.runs[instance].push_back(found == outcomes.end() ? nullptr : &found->second);
            }
        }
    }
    for (int instance = 0; instance < count; ++instance) {
        instances.push_back(comparedInstance(plan, instance, contenders));
        costsCompare = costsCompare && plan.costsCompare(instance);
    }
    if (costsCompare)
        importRuns();
    else if (!study.imports.empty())
        notes.emplace_back("The imported runs are left out, since the set-ups solve different problems.");
    for (int instance = 0; instance < count; ++instance) {
        ComparedInstance& compared = instances[instance];
        if (compared.source != ComparedInstance::Source::found) continue;
        for (const Contender& contender : contenders) {
            for (const Outcome* run : contender.ranOn(instance))
                compared.bestKnown = std::fmin(compared.bestKnown, valueOf(*run, Measure::cost));
        }
    }
}

int Comparison::instanceCalled(const std::string& name) const {
    const std::string wanted = upperCased(name);
    const std::string wantedFile = std::filesystem::path(wanted).filename().string();
    std::vector<int> exact;
    std::vector<int> byFile;
    for (int instance = 0; instance < instanceCount(); ++instance) {
        const std::filesystem::path path = upperCased(plan.instances[instance]);
        if (wanted == path.string() || wanted == upperCased(instances[instance].name))
            exact.push_back(instance);
        if (wantedFile == path.filename().string() || wantedFile == path.stem().string())
            byFile.push_back(instance);
    }
    const std::vector<int>& fitting = exact.empty() ? byFile : exact;
    return fitting.size() == 1 ? fitting.front() : -1;
}

void Comparison::importRuns() {
    std::map<std::string, int> places;
    std::vector<const ImportedRun*> strays;
    const ImportedRun* impossible = nullptr;
    for (const ImportedRun& run : plan.study.imports) {
        if (!places.contains(run.instance)) places[run.instance] = instanceCalled(run.instance);
        const int instance = places.at(run.instance);
        if (instance < 0) {
            strays.push_back(&run);
            continue;
        }
        const std::string name = run.algorithm + " (imported)";
        auto solver =
            std::ranges::find(contenders.begin() + plan.setUps(), contenders.end(), name, &Contender::name);
        if (solver == contenders.end()) solver = contenders.insert(solver, {name, true});
        const ComparedInstance& compared = instances[instance];
        if (compared.source == ComparedInstance::Source::optimal && run.cost < compared.bestKnown)
            impossible = &run;
        solver->runs.resize(instances.size());
        RunSpec posed;  // Only to say whether the cost is maximised.
        posed.instance = plan.instances[instance];
        posed.formula = plan.study.spec.formula;
        solver->runs[instance].push_back(
            &imported_.emplace_back(Outcome{.spec = posed,
                                            .problem = compared.name,
                                            .hardware = run.hardware,
                                            .cost = run.cost,
                                            .iterations = kUnknownCount,
                                            .evaluations = run.evaluations.value_or(kUnknownCount),
                                            .seconds = run.seconds.value_or(NAN),
                                            .setupSeconds = NAN,
                                            .bestKnown = compared.variables > 0 ? NAN : compared.bestKnown}));
    }
    if (!strays.empty())
        notes.push_back(
            fmt::format("{} of {} imported runs are left out, since they do not name one of the study's "
                        "instances; the first names {}.",
                        strays.size(), plan.study.imports.size(), inQuotes(strays.front()->instance)));
    if (impossible != nullptr)
        notes.push_back(
            fmt::format("{} has a cost of {} on {}, which is below the optimum. Check that it has the same "
                        "objective and rounding, and for a function gives the error.",
                        setApart(impossible->algorithm), impossible->cost, impossible->instance));
}

std::vector<int> Comparison::contendersBy(Measure measure) const {
    std::vector<int> all;
    for (int at = 0; at < std::ssize(contenders); ++at) {
        if (!contenders[at].isImported || measure == Measure::cost || measure == Measure::gap)
            all.push_back(at);
    }
    return all;
}

std::string Comparison::hardware() const {
    std::string text = hardwareNote(outcomes);
    if (std::ranges::all_of(outcomes, [](const auto& entry) { return entry.second.spec.devices == "cpu:1"; }))
        text.insert(text.size() - 1, ", one thread a run");
    return text + originsOf(contendersBy(Measure::cost));
}

std::string Comparison::originsOf(const std::vector<int>& members) const {
    std::map<std::set<std::string>, std::vector<std::string>> namesOn;
    for (const int member : members) {
        if (!contenders[member].isImported) continue;
        std::set<std::string> machines;
        for (const Outcome* run : contenders[member].ranOnAll()) machines.insert(run->hardware);
        machines.erase("");
        namesOn[machines].push_back(setApart(contenders[member].name));
    }
    std::string text;
    for (const auto& [machines, names] : namesOn)
        text += fmt::format(" {} {} measured elsewhere{}{}.", fmt::join(names, " and "),
                            names.size() > 1 ? "were" : "was", machines.empty() ? "" : ", on ",
                            fmt::join(machines, "; "));
    return text;
}

}  // namespace heuriscope
