#include "ui/export/study_export.hpp"

#include <QDir>
#include <QTemporaryDir>
#include <deque>

#include "engine/storage/files.hpp"
#include "engine/study/files/instance_paths.hpp"
#include "engine/study/report/speedup_overlay.hpp"
#include "engine/study/report/table_formats.hpp"
#include "engine/study/study_folder.hpp"
#include "ui/session/study_list.hpp"
#include "ui/support/format.hpp"

namespace heuriscope::ui {

std::vector<Slide> slidesOf(const Study& study, const Report& report) {
    std::vector<Slide> slides{{toQString(study.title), toQString(study.text)}};
    for (const Chart& chart : report.charts) slides.push_back({toQString(chart.title), {}, pictureOf(chart)});
    std::vector<Table> tables = report.tables;
    if (study.paper && std::ranges::count(tables, study.paper->id, &Table::id) == 0)
        tables.push_back(*study.paper);
    for (const Table& table : tables) std::ranges::move(slidesOf(table), std::back_inserter(slides));
    QStringList conclusions;
    for (const std::string& sentence : report.conclusions) conclusions << toQString(sentence);
    if (!conclusions.isEmpty()) {
        slides.push_back({report.shareDone < 1 ? "What may be concluded so far" : "What may be concluded",
                          conclusions.join('\n')});
    }
    return slides;
}

void saveChart(const Chart& chart, const Study& study, const FigureStyle& style, const QString& path) {
    // The user has agreed to replace the figure, but has not been asked about these.
    const std::filesystem::path figure(path.toStdString());
    const std::filesystem::path folder = absolute(figure).parent_path();
    const std::string stem = figure.stem().string();
    for (const std::filesystem::path& file :
         {figure, folder / (stem + ".data.csv"), folder / (stem + ".study.json")})
        requireWritable(file);
    ownFilesIn(folder).write({{stem + ".data.csv", toCsv(tableOf(chart))},
                              {stem + ".study.json", studyText(withInstances(study, relativeTo(folder)))}});
    pageOf(pictureOf(chart), style).save(path);
}

void saveTable(const Table& table, const QString& path) {
    constexpr NameTable<std::string (*)(const Table&), 3> kFormats{
        {{"tex", toLatex}, {"md", toMarkdown}, {"csv", toCsv}}};
    const auto format = findIn(kFormats, QFileInfo(path).suffix().toLower().toStdString());
    if (!format)
        throw InputError(path.toStdString() + ": a table's name must end in one of " + listNames(kFormats));
    writeOutput(path.toStdString(), (*format)(table));
}

int exportStudy(const QString& from, const QString& to, const FigureStyle& style,
                const QStringList& overlaid) {
    const auto read = [](const QString& source) {
        StoredStudy stored = readResults(source);
        return progressOf(stored.study, std::move(stored.outcomes));
    };
    StudyProgress progress = read(from);
    std::deque<StudyProgress> others;
    std::vector<const StudyProgress*> machines{&progress};
    for (const QString& name : overlaid) machines.push_back(&others.emplace_back(read(resultsNamed(name))));
    if (!others.empty())
        std::ranges::move(overlayCharts(machines), std::back_inserter(progress.report.charts));
    const QTemporaryDir drafts;
    if (!drafts.isValid())
        throw std::runtime_error(QDir::tempPath().toStdString() + ": figures cannot be drawn here");
    NamedFiles figures;
    for (const Chart& chart : progress.report.charts) {
        for (const char* ending : {".pdf", ".svg", ".png"}) {
            const QString draft = drafts.filePath(toQString(chart.id) + ending);
            pageOf(pictureOf(chart), style).save(draft);
            figures[chart.id + ending] = readOwnFile(draft.toStdString());
        }
    }
    makeFolder(to.toStdString());
    writeResults(to.toStdString(), progress, {}, std::move(figures));
    return static_cast<int>(progress.report.charts.size());
}

}  // namespace heuriscope::ui
