#pragma once

#include <QWidget>

#include "ui/plots/landscape.hpp"

namespace heuriscope::ui {

/// A small picture of an instance's cities, or of a function.
class Thumbnail final : public QWidget {
public:
    Thumbnail();

    void showCities(const std::vector<Point>& points);
    /// A test function is drawn in two dimensions; a formula gets a symbol.
    void showFunction(FunctionName name);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QPolygonF dots_;
    std::optional<Landscape> landscape_;
    bool isFormula_ = false;
};

}  // namespace heuriscope::ui
