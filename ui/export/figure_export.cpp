#include "ui/export/figure_export.hpp"

#include "ui/export/page.hpp"
#include "ui/support/format.hpp"
#include "ui/theme/theme.hpp"

namespace heuriscope::ui {
namespace {

constexpr int kMargin = 20;
constexpr int kCaptionHeight = 50;

QString describeRun(const Frame& frame) {
    if (!frame.snapshot) return {};
    const Snapshot& run = *frame.snapshot;
    return QStringList{frame.scene->problem.as<RoutingProblem>() != nullptr
                           ? objectiveTitle(frame.scene->routing().objective())
                           : "minimum",
                       "best cost " + formatCost(run.bestCost), "iteration " + grouped(run.iterations),
                       toQString(run.spec.algorithm), toQString(hardwareOf(run.devices))}
        .join("  ·  ");
}

void drawPage(QPainter& painter, Figure& figure) {
    painter.fillRect(QRect({}, pageSize(figure)), theme().surface);
    painter.translate(kMargin, kMargin);
    const auto writeLine = [&](const QString& text, const QFont& font, const QColor& colour, int baseline) {
        painter.setFont(font);
        painter.setPen(colour);
        painter.drawText(
            0, baseline,
            painter.fontMetrics().elidedText(text, Qt::ElideMiddle, figure.sizeInFile().width()));
    };
    const auto& scene = figure.frame().scene;
    const QString name = scene ? ": " + toQString(scene->problem->name()) : QString();
    writeLine(figure.title() + name, theme().font(QFont::DemiBold), theme().text, 14);
    writeLine(describeRun(figure.frame()), theme().smallFont(), theme().muted, 33);
    painter.translate(0, kCaptionHeight);
    figure.draw(painter, figure.sizeInFile(), Figure::Medium::file);
}

Page pageOf(Figure& figure) {
    return {pageSize(figure), [&figure](QPainter& painter) { drawPage(painter, figure); }};
}

}  // namespace

QSize pageSize(const Figure& figure) {
    return figure.sizeInFile() + QSize(2 * kMargin, 2 * kMargin + kCaptionHeight);
}

QImage renderPage(Figure& figure, int pixelsPerPoint) {
    Page page = pageOf(figure);
    page.pixelsPerPoint = pixelsPerPoint;
    return page.render();
}

void exportFigure(Figure& figure, const QString& path) {
    pageOf(figure).save(path);
}

}  // namespace heuriscope::ui
