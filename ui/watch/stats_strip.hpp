#pragma once

#include <QFrame>

#include "ui/session/runs/scene.hpp"

namespace heuriscope::ui {

class FittedLabel;

/// Names the algorithm and the objective of the run on show, above its cost and its counts.
class StatsStrip : public QFrame {
public:
    /// `close` gets a button in the corner.
    explicit StatsStrip(QAction* close);

    void setFrame(const Frame& frame);

private:
    struct Tile {
        Tile(const QString& id, const char* look);

        [[nodiscard]] QLayout* column() const;
        /// Without a figure it is blank.
        void show(const QString& what, const QString& figure) const;

        FittedLabel* caption;
        FittedLabel* value;
    };

    FittedLabel* algorithm_;
    FittedLabel* goal_;
    Tile cost_{"bestCost", "figure"};
    Tile gap_{"gap", "gap"};
    Tile iteration_{"iteration", "title"};
    Tile time_{"searchTime", "title"};
    Tile rate_{"rate", "title"};
};

}  // namespace heuriscope::ui
