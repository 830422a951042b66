#pragma once

#include "ui/plots/figure.hpp"
#include "ui/watch/moves/gain_map.hpp"

namespace heuriscope::ui {

class PlotAxes;

/// A heat map of what each move of one neighbourhood would do to the route whose step is on show.
class GainView : public Figure {
public:
    GainView();

    void draw(QPainter& painter, QSizeF size, Medium medium) override;
    [[nodiscard]] QSize sizeInFile() const override { return {640, 640}; }

    /// Of the frame's trace.
    void setStep(int step);
    /// Without one, that of the step.
    void setNeighbourhood(std::optional<Neighbourhood> neighbourhood);
    [[nodiscard]] const std::optional<GainMap>& map() const { return map_; }

private:
    struct Request {
        std::shared_ptr<const MoveReport> report;
        int step = 0;
        std::optional<Neighbourhood> neighbourhood;

        bool operator==(const Request&) const = default;
    };

    void refresh();
    void drawCells(QPainter& painter, const PlotAxes& axes) const;
    [[nodiscard]] QStringList describe(const GainMap::Cell& cell) const;

    Request wanted_;
    Request mapped_;
    bool busy_ = false;
    std::optional<GainMap> map_;
};

}  // namespace heuriscope::ui
