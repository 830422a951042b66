#include "ui/export/study_export.hpp"

#include <QDir>

#include "engine/io/files.hpp"
#include "engine/study/study_folder.hpp"
#include "engine/study/table_formats.hpp"
#include "ui/models/format.hpp"
#include "ui/models/study_shelf.hpp"

namespace heuriscope::ui {

Page pageOf(const Chart& chart, const FigureStyle& style) {
    const auto draw = [&chart, style](QPainter& painter) {
        const FigureTheme colours(style.colours);
        // Lines and marks grow with the type.
        const double scale = style.size.fontPoints / theme().smallFont().pixelSize();
        const double margin = 0.025 * style.size.points.height();
        painter.fillRect(QRect({}, style.size.points).adjusted(0, 0, 1, 1), theme().surface);
        painter.translate(margin, margin);
        painter.scale(scale, scale);
        drawChart(painter, (QSizeF(style.size.points) - 2 * QSizeF(margin, margin)) / scale, chart,
                  style.words);
    };
    return {style.size.points, draw, static_cast<double>(style.dpi) / kPointsPerInch};
}

void saveChart(const Chart& chart, const Study& study, const FigureStyle& style, const QString& path) {
    pageOf(chart, style).save(path);
    const std::string stem = path.left(path.lastIndexOf('.')).toStdString();
    writeFile(stem + ".data.csv", toCsv(tableOf(chart)));
    writeFile(stem + ".study.json", studyText(study));
}

void saveTable(const Table& table, const QString& path) {
    constexpr NameTable<std::string (*)(const Table&), 3> kFormats{
        {{"tex", toLatex}, {"md", toMarkdown}, {"csv", toCsv}}};
    const auto format = findIn(kFormats, QFileInfo(path).suffix().toLower().toStdString());
    if (!format)
        throw InputError(path.toStdString() + ": a table's name must end in one of " + listNames(kFormats));
    writeFile(path.toStdString(), (*format)(table));
}

int exportStudy(const QString& from, const QString& to, const FigureStyle& style) {
    StoredStudy stored = readResults(from);
    const StudyProgress progress = progressOf(stored.study, std::move(stored.outcomes));
    QDir().mkpath(to);
    writeResults(to.toStdString(), stored.study, progress);
    for (const Chart& chart : progress.report.charts) {
        for (const char* ending : {".pdf", ".svg", ".png"})
            pageOf(chart, style).save(QDir(to).filePath(toQString(chart.id) + ending));
    }
    return static_cast<int>(progress.report.charts.size());
}

}  // namespace heuriscope::ui
