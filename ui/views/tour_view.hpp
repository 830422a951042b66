#pragma once

#include <QTimer>

#include "ui/models/edge_ages.hpp"
#include "ui/views/figure.hpp"
#include "ui/views/map_camera.hpp"

namespace heuriscope::ui {

class RoutePainter;

/// The best route on a map, over the route that a search is working on, or over a population's.
class TourView : public Figure {
public:
    TourView();

    void draw(QPainter& painter, QSizeF size, Medium medium) override;
    [[nodiscard]] QSize sizeInFile() const override { return {720, 720}; }

    [[nodiscard]] const MapCamera& camera() const { return camera_; }
    [[nodiscard]] QPointF pixelOf(City city) const;
    [[nodiscard]] std::optional<City> hoveredCity() const { return hovered_; }
    void zoomBy(double factor);
    void fit();

protected:
    void frameChanged(const Frame& previous) override;
    void dragged(QPointF by) override;
    void wheelEvent(QWheelEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] bool showsCurrent() const;
    [[nodiscard]] bool isDrawn(int edge) const;
    void drawPopulation(RoutePainter& route) const;
    void drawBest(RoutePainter& route) const;
    void drawFlashes(RoutePainter& route);
    void drawKey(QPainter& painter, const QRectF& row, Medium medium) const;
    [[nodiscard]] QStringList describeCity(City city) const;

    MapCamera camera_;
    EdgeAges ages_;
    std::vector<double> arrivals_;
    std::optional<City> hovered_;
    QTimer fade_;
};

}  // namespace heuriscope::ui
