#include "ui/theme/icons.hpp"

#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QSvgRenderer>

namespace heuriscope::ui {
namespace {

class ThemedIconEngine final : public QIconEngine {
public:
    ThemedIconEngine(QByteArray svg, QColor Theme::*colour) : svg_(std::move(svg)), colour_(colour) {}

    void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State /*state*/) override {
        const QColor colour = mode == QIcon::Disabled ? theme().faint : theme().*colour_;
        QSvgRenderer(QByteArray(svg_).replace("currentColor", colour.name().toLatin1()))
            .render(painter, area);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap image(size);
        image.fill(Qt::transparent);
        QPainter painter(&image);
        paint(&painter, image.rect(), mode, state);
        return image;
    }

    [[nodiscard]] QIconEngine* clone() const override { return new ThemedIconEngine(svg_, colour_); }

private:
    QByteArray svg_;
    QColor Theme::*colour_;
};

}  // namespace

QIcon themedIcon(const QString& name, QColor Theme::*colour) {
    QFile file(":/icons/" + name + ".svg");
    return QIcon(new ThemedIconEngine(file.open(QFile::ReadOnly) ? file.readAll() : QByteArray(), colour));
}

}  // namespace heuriscope::ui
