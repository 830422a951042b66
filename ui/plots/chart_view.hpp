#pragma once

#include <QWidget>

#include "ui/plots/chart_plots.hpp"

namespace heuriscope::ui {

struct ChartWords {
    bool title = true;
    bool caption = true;
};

/// A study's chart with its legend, from the origin.
std::vector<Hotspot> drawChart(QPainter& painter, QSizeF size, const Chart& chart, ChartWords words);

/// Shows one, with the values of the point under the mouse.
class ChartView : public QWidget {
    Q_OBJECT

public:
    ChartView();

    /// `message` stands in its place if there is none.
    void setChart(std::optional<Chart> chart, const QString& message);
    [[nodiscard]] const std::optional<Chart>& chart() const { return chart_; }
    [[nodiscard]] const std::vector<Hotspot>& hotspots() const { return spots_; }

Q_SIGNALS:
    void trialClicked(const std::string& key);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    [[nodiscard]] const Hotspot* spotAt(QPointF place) const;
    [[nodiscard]] QStringList describe(const Hotspot& spot) const;

    std::optional<Chart> chart_;
    QString message_;
    std::vector<Hotspot> spots_;
    std::optional<QPointF> pointer_;
};

}  // namespace heuriscope::ui
