#pragma once

#include "ui/compare/comparison.hpp"
#include "ui/plots/maps/map_view.hpp"

namespace heuriscope::ui {

/// Two runs' best tours side by side, each with the edges that only it has in its own colour.
class DifferenceView : public MapView {
public:
    DifferenceView();

    void draw(QPainter& painter, QSizeF size, Medium medium) override;
    [[nodiscard]] QSize sizeInFile() const override { return {1100, 600}; }
    [[nodiscard]] std::optional<QString> caption() const override { return describeHardware(runs_); }

    /// Loaded runs on one routing problem. With any number but two it says what to do.
    void setRuns(std::vector<ListedRun> runs);
    /// Of either tour.
    [[nodiscard]] int differingEdges() const;

protected:
    [[nodiscard]] QRectF mapBox(QSizeF size, QPointF near) const override;

private:
    void drawHeading(QPainter& painter, const QRectF& row, const ListedRun& run) const;

    std::vector<ListedRun> runs_;
    std::array<std::vector<bool>, 2> own_;
};

}  // namespace heuriscope::ui
