#include "ui/export/page.hpp"

#include <QBuffer>
#include <QFileInfo>
#include <QPdfWriter>
#include <QSvgGenerator>

#include "engine/storage/files.hpp"
#include "engine/support/names.hpp"

namespace heuriscope::ui {
namespace {

void drawOn(QPaintDevice& device, const Page& page, double scale = 1) {
    QPainter painter(&device);
    painter.scale(scale, scale);
    painter.setRenderHint(QPainter::Antialiasing);
    page.draw(painter);
}

void writePng(QBuffer& buffer, const Page& page) {
    page.render().save(&buffer, "PNG");
}

void writeSvg(QBuffer& buffer, const Page& page) {
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setSize(page.points);
    svg.setViewBox(QRect({}, page.points));
    svg.setTitle("Made with Heuriscope");  // Never the user's text: Qt writes titles unescaped.
    svg.setDescription({});
    drawOn(svg, page);
}

void writePages(QBuffer& buffer, std::span<const Page> pages) {
    QPdfWriter pdf(&buffer);
    pdf.setCreator("Heuriscope");
    pdf.setResolution(kPointsPerInch);
    pdf.setPageSize(QPageSize(pages.front().points, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    QPainter painter(&pdf);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::LosslessImageRendering);
    for (const Page& page : pages) {
        if (&page != pages.data()) pdf.newPage();
        painter.save();
        page.draw(painter);
        painter.restore();
    }
}

void writePdf(QBuffer& buffer, const Page& page) {
    writePages(buffer, {&page, 1});
}

}  // namespace

QImage Page::render() const {
    constexpr double kMetresPerInch = 0.0254;
    QImage image(pixels(), QImage::Format_RGB32);
    drawOn(image, *this, pixelsPerPoint);
    const int dotsPerMetre = qRound(pixelsPerPoint * kPointsPerInch / kMetresPerInch);
    image.setDotsPerMeterX(dotsPerMetre);
    image.setDotsPerMeterY(dotsPerMetre);
    return image;
}

void Page::save(const QString& path) const {
    constexpr NameTable<void (*)(QBuffer&, const Page&), 3> kWriters{
        {{"png", writePng}, {"svg", writeSvg}, {"pdf", writePdf}}};
    const auto write = findIn(kWriters, QFileInfo(path).suffix().toLower().toStdString());
    if (!write)
        throw InputError(path.toStdString() + ": a picture's name must end in one of " + listNames(kWriters));
    QBuffer buffer;
    buffer.open(QBuffer::WriteOnly);
    (*write)(buffer, *this);
    writeOutput(path.toStdString(), buffer.data().toStdString());
}

void savePdf(std::span<const Page> pages, const QString& path) {
    QBuffer buffer;
    buffer.open(QBuffer::WriteOnly);
    writePages(buffer, pages);
    writeOutput(path.toStdString(), buffer.data().toStdString());
}

}  // namespace heuriscope::ui
