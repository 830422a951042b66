#include "engine/study/design/entries.hpp"

#include "engine/storage/scripts/script_files.hpp"

namespace heuriscope {
namespace {

void forEachName(Study& study, const std::function<void(std::string&)>& visit) {
    visit(study.spec.algorithm);
    visit(study.spec.instance);
    for (std::string& instance : study.instances) visit(instance);
    for (Factor& factor : study.factors) {
        for (Level& level : factor.levels) {
            for (const char* key : {"algorithm", "instance"}) {
                if (!level.settings.has(key)) continue;
                std::string name = level.settings.text(key);
                visit(name);
                if (name != level.settings.text(key)) level.settings.set(key, name);
            }
        }
    }
}

}  // namespace

Study rankingOver(const std::filesystem::path& folder, Study study, const std::vector<std::string>& baselines,
                  const std::stop_token& cancel) {
    Factor entries{kEntryFactor};
    for (const auto& [label, script] : openEntries(folder, study.allInstances(), cancel))
        entries.levels.emplace_back(Level{label}).settings.set("algorithm", script->name);
    if (entries.levels.empty())
        throw InputError(printable(folder.string()) +
                         ": it has no script with a search(), and no tour (.tour, .txt, .csv or .json)");
    for (const std::string& baseline : baselines)
        entries.levels.emplace_back(Level{printable(baseline)}).settings.set("algorithm", baseline);
    study.kind = StudyKind::sweep;
    study.title = "Ranking of " + printable(std::filesystem::canonical(folder).filename().string());
    study.spec.instance = study.allInstances().front();
    study.spec.algorithm = entries.levels.front().settings.text("algorithm");
    study.spec.parameters = {};
    study.spec.edits.clear();
    study.spec.devices = "cpu:1";  // What a script has, so that a baseline has no more.
    study.spec.split = RunSpec().split;
    study.spec.sync.reset();
    study.factors = {std::move(entries)};
    validate(study);
    return study;
}

std::vector<std::string> namesUsedBy(const Study& study) {
    std::vector<std::string> names;
    Study copy = study;
    forEachName(copy, [&names](const std::string& name) { names.push_back(name); });
    return names;
}

Study withScriptVersions(Study study) {
    forEachName(study, [&](std::string& name) {
        if (!namesScript(name)) return;
        if (findScript(name) == nullptr) requireOpened(namesUsedBy(study));  // It names all that lack.
        name = requireScript(name).name;
    });
    return study;
}

}  // namespace heuriscope
