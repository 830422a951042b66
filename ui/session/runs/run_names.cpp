#include "ui/session/runs/run_names.hpp"

#include <QHash>
#include <algorithm>

#include "engine/algorithms/registry.hpp"
#include "engine/scripts/script.hpp"
#include "ui/support/format.hpp"

namespace heuriscope::ui {
namespace {

/// As many for each run of one algorithm, the most telling first.
QStringList settingPhrases(const RunSpec& spec) {
    QStringList phrases;
    if (std::ranges::count(algorithms(), spec.algorithm, &Algorithm::name) == 0 &&
        findScript(spec.algorithm) == nullptr)
        return phrases;
    for (const Parameter& parameter : findAlgorithm(spec.algorithm).parameters) {
        const bool isGiven = spec.parameters.has(parameter.name);
        phrases << toQString(parameter.name + ' ' +
                             toText(isGiven ? spec.parameters.at(parameter.name) : parameter.defaultValue));
    }
    const auto limit = [](const auto& rule, const char* unit) {
        return rule ? formatNumber(static_cast<double>(*rule)) + unit : QString();
    };
    return phrases << (spec.devices == "auto" ? "" : toQString(spec.devices))
                   << (spec.start.empty() && spec.startPoint.empty() ? "" : "given start")
                   << limit(spec.stop.seconds, " s") << limit(spec.stop.iterations, " iterations")
                   << limit(spec.stop.evaluations, " evaluations") << "seed " + QString::number(spec.seed);
}

}  // namespace

QStringList namesOf(const std::vector<const RunSpec*>& runs) {
    constexpr int kMostPhrases = 3;
    std::vector<QStringList> phrases;
    std::map<std::string, std::size_t> firstOf;
    std::map<std::string, std::set<qsizetype>> differing;
    for (const RunSpec* run : runs) {
        phrases.push_back(settingPhrases(*run));
        const QStringList& first = phrases[firstOf.emplace(run->algorithm, phrases.size() - 1).first->second];
        for (qsizetype at = 0; at < first.size(); ++at) {
            if (first[at] != phrases.back()[at]) differing[run->algorithm].insert(at);
        }
    }
    QStringList names;
    QHash<QString, int> uses;
    for (const RunSpec* run : runs) {
        const std::string file = fileOfScript(run->algorithm);
        const auto isVersion = [&file](const auto& entry) { return fileOfScript(entry.first) == file; };
        QStringList parts{toQString(std::ranges::count_if(firstOf, isVersion) > 1 ? run->algorithm : file)};
        for (const qsizetype at : differing[run->algorithm]) parts << phrases[names.size()][at];
        parts.removeAll(QString());
        const QString name = parts.mid(0, 1 + kMostPhrases).join(", ");
        names << (++uses[name] > 1 ? name + " (" + QString::number(uses[name]) + ")" : name);
    }
    return names;
}

}  // namespace heuriscope::ui
