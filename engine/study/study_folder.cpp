#include "engine/study/study_folder.hpp"

#include "engine/io/decoding.hpp"
#include "engine/io/files.hpp"
#include "engine/study/table_formats.hpp"
#include "engine/support/embedded.hpp"

namespace heuriscope {
namespace {

namespace fs = std::filesystem;

Table runsOf(const Outcomes& outcomes) {
    constexpr int kDigits = 15;
    Table table{"runs",
                "All runs",
                {"trial", "problem", "cost", "iterations", "evaluations", "seconds", "setup_seconds",
                 "hardware", "refusal", "spec"}};
    for (const auto& [key, run] : outcomes) {
        table.rows.push_back({key,
                              run.problem,
                              {run.cost, kDigits},
                              static_cast<double>(run.iterations),
                              static_cast<double>(run.evaluations),
                              {run.seconds, 6},
                              run.setupSeconds,
                              run.hardware,
                              run.refusal,
                              dumpJson(toJson(run.spec))});
    }
    return table;
}

std::string markdownOf(const Study& study, const Report& report) {
    std::string text = "# " + markdownText(study.title) + "\n\n";
    if (!study.text.empty()) text += markdownText(study.text) + "\n\n";
    if (report.shareDone < 1) text += "This study has not finished.\n\n";
    for (const std::string& sentence : report.conclusions) text += markdownText(sentence) + "\n\n";
    for (const Table& table : report.tables)
        text += "## " + markdownText(table.title) + "\n\n" + toMarkdown(table) + '\n';
    return text;
}

void findInstancesBeside(const fs::path& file, Study& study) {
    const auto beside = [&file](const std::string& instance) {
        std::error_code absent;
        const fs::path path = fs::absolute(file).parent_path() / instance;
        return fs::is_regular_file(path, absent) ? path.lexically_normal().string() : instance;
    };
    study.spec.instance = beside(study.spec.instance);
    for (std::string& instance : study.instances) instance = beside(instance);
    for (Factor& factor : study.factors) {
        for (Level& level : factor.levels) {
            if (level.settings.all().contains("instance"))
                level.settings.set("instance", beside(toText(level.settings.all().at("instance"))));
        }
    }
}

}  // namespace

std::string studyText(const Study& study) {
    Json json = toJson(study);
    // Elsewhere it finds that machine's devices.
    json.erase("gpus");
    json.erase("cores");
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

void writeResults(const fs::path& folder, const Study& study, const StudyProgress& progress) {
    writeFile(folder / "study.json", studyText(study));
    writeFile(folder / "report.md", markdownOf(study, progress.report));
    writeFile(folder / "runs.csv", toCsv(runsOf(progress.outcomes)));
    for (const Chart& chart : progress.report.charts)
        writeFile(folder / (chart.id + ".csv"), toCsv(tableOf(chart)));
    for (const Table& table : progress.report.tables) {
        writeFile(folder / (table.id + ".csv"), toCsv(table));
        writeFile(folder / (table.id + ".md"), toMarkdown(table));
        writeFile(folder / (table.id + ".tex"), toLatex(table));
    }
}

std::vector<Lesson> lessons(bool quick) {
    std::vector<Lesson> all;
    for (const EmbeddedFile& file : embeddedLessons()) {
        // Files are numbered for their order.
        const std::string stem = fs::path(file.name).stem().string();
        all.push_back(
            {stem.substr(stem.find('-') + 1), parseStudy(file.text, std::string(file.name), quick)});
    }
    return all;
}

Study loadStudy(const std::string& source, bool quick) {
    if (std::error_code absent; fs::exists(source, absent) && !fs::is_directory(source, absent)) {
        Study study = parseStudy(decodeText(readFile(source), source), source, quick);
        findInstancesBeside(source, study);
        return study;
    }
    const std::vector<Lesson> all = lessons(quick);
    for (const Lesson& lesson : all) {
        if (lesson.name == source) return lesson.study;
    }
    throw InputError(inQuotes(source) + " is neither a file nor one of the lessons: " + listNames(all));
}

}  // namespace heuriscope
