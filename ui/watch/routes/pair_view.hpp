#pragma once

#include "ui/plots/maps/map_view.hpp"

namespace heuriscope::ui {

/// The TSP's answer beside the MLP's for the same cities, each with its length and its latency.
class PairView : public MapView {
public:
    struct Answer {
        Tour tour;
        std::vector<double> arrivals;
        double length = 0;
        double latency = 0;
    };

    PairView();

    void draw(QPainter& painter, QSizeF size, Medium medium) override;
    [[nodiscard]] QSize sizeInFile() const override { return {1100, 640}; }

    /// The run that solves the frame's cities for the other objective.
    void setCompanion(const Frame& companion);
    /// The TSP's, then the MLP's. Neither is there until both are.
    [[nodiscard]] const std::vector<Answer>& answers() const { return answers_; }

protected:
    [[nodiscard]] QRectF mapBox(QSizeF size, QPointF near) const override;
    void frameChanged(const Frame& previous) override;

private:
    void compare();
    [[nodiscard]] const Frame& frameOf(bool latency) const {
        return frame().scene->isLatency() == latency ? frame() : companion_;
    }
    void drawHeading(QPainter& painter, const QRectF& box, int side) const;

    Frame companion_;
    std::vector<Answer> answers_;
};

}  // namespace heuriscope::ui
