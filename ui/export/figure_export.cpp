#include "ui/export/figure_export.hpp"

#include <QBuffer>
#include <QFileInfo>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

#include "engine/io/files.hpp"
#include "ui/models/format.hpp"
#include "ui/theme/theme.hpp"

namespace heuriscope::ui {
namespace {

constexpr int kMargin = 20;
constexpr int kCaptionHeight = 50;

QString describeRun(const Frame& frame) {
    if (!frame.snapshot) return {};
    const Snapshot& run = *frame.snapshot;
    return QStringList{frame.scene->problem.routing() != nullptr
                           ? objectiveTitle(frame.scene->routing().objective())
                           : "minimum",
                       "best cost " + formatCost(run.bestCost), "iteration " + grouped(run.iterations),
                       toQString(run.spec.algorithm), toQString(hardwareOf(run.devices))}
        .join("  ·  ");
}

void drawPage(QPaintDevice& device, Figure& figure, double scale = 1) {
    QPainter painter(&device);
    painter.scale(scale, scale);
    painter.setRenderHint(QPainter::Antialiasing);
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
    const QString name = scene ? ": " + toQString(scene->problem.name()) : QString();
    writeLine(figure.title() + name, theme().font(QFont::DemiBold), theme().text, 14);
    writeLine(describeRun(figure.frame()), theme().smallFont(), theme().muted, 33);
    painter.translate(0, kCaptionHeight);
    figure.draw(painter, figure.sizeInFile(), Figure::Medium::file);
}

void writePng(QBuffer& buffer, Figure& figure) {
    constexpr int kPixelsPerPoint = 3;
    renderPage(figure, kPixelsPerPoint).save(&buffer, "PNG");
}

void writeSvg(QBuffer& buffer, Figure& figure) {
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setSize(pageSize(figure));
    svg.setViewBox(QRect({}, pageSize(figure)));
    svg.setTitle(figure.title());  // Never the user's text: Qt writes titles unescaped.
    svg.setDescription("Made with Heuriscope");
    drawPage(svg, figure);
}

void writePdf(QBuffer& buffer, Figure& figure) {
    constexpr int kPointsPerInch = 72;
    QPdfWriter pdf(&buffer);
    pdf.setCreator("Heuriscope");
    pdf.setResolution(kPointsPerInch);
    pdf.setPageSize(QPageSize(pageSize(figure), {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    drawPage(pdf, figure);
}

}  // namespace

QSize pageSize(const Figure& figure) {
    return figure.sizeInFile() + QSize(2 * kMargin, 2 * kMargin + kCaptionHeight);
}

QImage renderPage(Figure& figure, int pixelsPerPoint) {
    QImage image(pageSize(figure) * pixelsPerPoint, QImage::Format_RGB32);
    drawPage(image, figure, pixelsPerPoint);
    return image;
}

void exportFigure(Figure& figure, const QString& path) {
    constexpr NameTable<void (*)(QBuffer&, Figure&), 3> kWriters{
        {{"png", writePng}, {"svg", writeSvg}, {"pdf", writePdf}}};
    const auto write = findIn(kWriters, QFileInfo(path).suffix().toLower().toStdString());
    if (!write)
        throw InputError(path.toStdString() + ": a picture's name must end in one of " + listNames(kWriters));
    QBuffer buffer;
    buffer.open(QBuffer::WriteOnly);
    (*write)(buffer, figure);
    writeFile(path.toStdString(), buffer.data().toStdString());
}

}  // namespace heuriscope::ui
