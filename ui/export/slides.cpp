#include "ui/export/slides.hpp"

#include <QFileInfo>

#include "engine/support/errors.hpp"
#include "ui/plots/annotations.hpp"
#include "ui/plots/paragraph.hpp"
#include "ui/support/format.hpp"

namespace heuriscope::ui {
namespace {

constexpr QSize kSlidePoints = kFigureSizes.front().value.points;
constexpr double kSlideMargin = 40;
constexpr double kSlideWidth = kSlidePoints.width() - 2 * kSlideMargin;
constexpr double kFooterTop = kSlidePoints.height() - 32;

QFont slideFont(int points, QFont::Weight weight = QFont::Normal) {
    QFont font = theme().font(weight);
    font.setPixelSize(points);
    return font;
}

struct TextLine {
    double baseline = 0;
    QString text;
};

/// The lines of each page, of which there is at least one.
std::vector<std::vector<TextLine>> flowText(const QString& text, const QFont& font, const QRectF& box) {
    std::vector<std::vector<TextLine>> pages(1);
    double top = box.top();
    for (const QString& words : text.split('\n', Qt::SkipEmptyParts)) {
        const Paragraph paragraph(words, font, box.width());
        for (const QString& line : paragraph.lines()) {
            if (top + paragraph.pitch() > box.bottom()) {
                pages.emplace_back();
                top = box.top();
            }
            pages.back().push_back({top + font.pixelSize(), line});
            top += paragraph.pitch();
        }
        top += paragraph.pitch() / 2;
    }
    return pages;
}

/// Where one slide's parts go. Its text gets the largest type in which it fits one page, if there is one.
class SlideLayout {
public:
    SlideLayout(const Slide& slide, bool isTitlePage)
        : picture_(slide.picture),
          title_(slide.title, slideFont(isTitlePage ? 40 : 28, QFont::DemiBold), kSlideWidth, 2),
          titleTop_(isTitlePage ? 96 : 24) {
        constexpr int kSmallestType = 16;
        constexpr double kTextShare = 0.32;
        textBox_ = pictureBox_ = QRectF(QPointF(kSlideMargin, titleTop_ + title_.height() + 24),
                                        QPointF(kSlideMargin + kSlideWidth, kFooterTop - 4));
        if (picture_) picture_->title.clear();
        if (picture_ && !slide.text.isEmpty()) {
            textBox_.setLeft(textBox_.right() - kTextShare * kSlideWidth);
            pictureBox_.setRight(textBox_.left() - 28);
        }
        for (int points = picture_ ? 20 : 22; points >= kSmallestType && pages_.size() != 1; --points) {
            font_ = slideFont(points);
            pages_ = flowText(slide.text, font_, textBox_);
        }
    }

    [[nodiscard]] std::size_t pages() const { return pages_.size(); }

    void draw(QPainter& painter, std::size_t page) const {
        constexpr double kLabelPoints = 16;
        painter.fillRect(QRect({}, kSlidePoints).adjusted(0, 0, 1, 1), theme().surface);
        title_.draw(painter, {kSlideMargin, titleTop_}, theme().text);
        painter.fillRect(QRectF(kSlideMargin, titleTop_ + title_.height() + 6, 56, 3), theme().accent);
        if (picture_) drawPicture(painter, pictureBox_, *picture_, kLabelPoints);
        painter.setFont(font_);
        painter.setPen(theme().text);
        for (const TextLine& line : pages_[page])
            painter.drawText(QPointF(textBox_.left(), line.baseline), line.text);
    }

private:
    std::optional<Picture> picture_;
    Paragraph title_;
    double titleTop_;
    QRectF textBox_;
    QRectF pictureBox_;
    QFont font_;
    std::vector<std::vector<TextLine>> pages_;
};

void drawFooter(QPainter& painter, const QString& title, std::size_t number) {
    const QRectF row(kSlideMargin, kFooterTop, kSlideWidth, 20);
    drawLabel(painter, row.adjusted(0, 0, -60, 0), Qt::AlignVCenter, title, slideFont(11), theme().muted,
              Qt::ElideRight);
    drawLabel(painter, row, Qt::AlignRight | Qt::AlignVCenter, QString::number(number), slideFont(11),
              theme().muted);
}

}  // namespace

std::vector<Slide> slidesOf(const Table& table) {
    constexpr std::ptrdiff_t kMostRows = 16;
    constexpr std::ptrdiff_t kMostSlides = 4;
    const std::ptrdiff_t rows = std::min(std::ssize(table.rows), kMostRows * kMostSlides);
    const std::ptrdiff_t count = (rows + kMostRows - 1) / kMostRows;
    std::vector<Slide> slides;
    for (std::ptrdiff_t at = 0; at < count; ++at) {
        const std::ptrdiff_t first = rows * at / count;
        const std::ptrdiff_t end = rows * (at + 1) / count;
        Table part = table;
        part.rows.assign(table.rows.begin() + first, table.rows.begin() + end);
        const QString which =
            QString(" (rows %1 to %2 of %3)").arg(first + 1).arg(end).arg(table.rows.size());
        slides.push_back({toQString(table.title) + (count > 1 ? which : QString()), {}, pictureOf(part)});
    }
    return slides;
}

void saveSlides(const std::vector<Slide>& slides, const QString& path, FigureColours colours) {
    if (QFileInfo(path).suffix().toLower() != "pdf")
        throw InputError(path.toStdString() + ": the slides' name must end in pdf");
    if (slides.empty()) throw InputError("there is nothing to save yet");
    const FigureTheme inColours(colours);
    std::vector<Page> pages;
    for (const Slide& slide : slides) {
        const auto layout = std::make_shared<const SlideLayout>(slide, pages.empty() && !slide.picture);
        for (std::size_t page = 0; page < layout->pages(); ++page) {
            pages.push_back(
                {kSlidePoints, [&slides, layout, page, number = pages.size() + 1](QPainter& painter) {
                     layout->draw(painter, page);
                     if (number > 1) drawFooter(painter, slides.front().title, number);
                 }});
        }
    }
    savePdf(pages, path);
}

}  // namespace heuriscope::ui
