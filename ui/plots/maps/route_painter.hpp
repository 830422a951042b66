#pragma once

#include <QPainter>
#include <functional>
#include <span>

#include "engine/problems/routing/map_layout.hpp"
#include "ui/plots/maps/label_placer.hpp"
#include "ui/plots/maps/map_camera.hpp"

namespace heuriscope::ui {

/// Draws cities and edges on a map, with marks that suit how crowded the view is.
class RoutePainter {
public:
    enum class Priority { speed, quality };

    /// Fits the map to `area`, and draws what falls inside `visible`, starting with any land and sea.
    RoutePainter(QPainter& painter, const MapLayout& layout, const MapCamera& camera, const QRectF& area,
                 const QRectF& visible, Priority priority);

    [[nodiscard]] QPointF pixel(City city) const { return pixels_[city]; }
    [[nodiscard]] std::optional<City> cityNear(QPointF pixel) const;
    [[nodiscard]] double edgeWidth() const { return edgeWidth_; }
    [[nodiscard]] double spacing() const { return spacing_; }
    /// Whether the screen has too few pixels to show single edges. Routes are then drawn as shades, without
    /// cities.
    [[nodiscard]] bool isCrowded() const;

    /// Draws the edge that leaves each of the tour's first `edges` positions in
    /// `colours[colourOf(position)]`, or not at all where that index is negative.
    void drawEdges(const Tour& tour, int edges, double width, std::span<const QColor> colours,
                   const std::function<int(int)>& colourOf);
    void drawEdges(const Tour& tour, int edges, double width, const QColor& colour);
    /// In the theme's ramp, which ends at the time `latest`.
    void drawByArrival(const Tour& tour, int edges, const std::vector<double>& arrivals, double latest);
    /// Draws each of `count` edges from `endsOf(index).first` to its second, likewise; later colours lie on
    /// top.
    void drawEdges(int count, const std::function<std::pair<City, City>(int)>& endsOf, double width,
                   std::span<const QColor> colours, const std::function<int(int)>& colourOf);
    void drawEdges(const std::vector<std::pair<City, City>>& edges, double width, const QColor& colour,
                   Qt::PenStyle style = Qt::SolidLine);
    /// Shows which way the route runs, where there is room.
    void drawArrows(const Tour& tour, int edges, const QColor& colour);
    void drawCities(const QColor& colour);
    /// With the end, where routes have one. Until `setEnds`, the first city.
    void drawDepot();
    void setEnds(City depot, std::optional<City> end) { std::tie(depot_, end_) = std::pair(depot, end); }
    /// Beside the city, if there is room that covers no city and no other label. Returns where.
    std::optional<QRectF> drawCityLabel(City city, const QString& text, const QFont& font);
    /// Those that have room, and none while many cities are in view.
    void drawNames(const std::vector<std::string>& names);
    /// Draws edges to stand out from a route, with a dot at each end.
    void stress(const std::vector<std::pair<City, City>>& edges, const QColor& colour, Qt::PenStyle style);

private:
    /// The short way from one city to another, which may leave the map at one side.
    [[nodiscard]] QLineF edge(City from, City to) const;
    [[nodiscard]] double cityRadius() const;
    template <class Take>
    void forEachVisiblePart(City from, City to, Take take) const;
    /// Adds the edge's visible parts, and returns their ink.
    double addEdge(QList<QLineF>& lines, City from, City to) const;
    void drawLines(const QList<QLineF>& lines, const QColor& colour, double width, double ink,
                   Qt::PenStyle style = Qt::SolidLine);

    QPainter& painter_;
    QRectF visible_;
    Priority priority_;
    std::vector<QPointF> pixels_;
    double period_;       ///< Pixels once round the globe.
    double spacing_ = 0;  ///< Pixels between neighbouring cities, if they were spread evenly.
    double edgeWidth_ = 1;
    City depot_ = kDepot;
    std::optional<City> end_;
    LabelPlacer labels_;
    bool knowsCities_ = false;  ///< Whether `labels_` does.
};

}  // namespace heuriscope::ui
