#pragma once

#include <QWidget>

#include "engine/algorithms/parameter.hpp"

class QComboBox;
class QLabel;
class QLineEdit;
class QToolButton;

namespace heuriscope::ui {

/// A field for each declared parameter, named after it. An empty field means its default.
class ParameterForm : public QWidget {
    Q_OBJECT

public:
    /// `automaticWord` is what an empty field shows where the default is `auto`.
    ParameterForm(const std::vector<Parameter>& parameters, int columns, QString automaticWord = "auto");

    /// Throws InputError for the first field that is wrong.
    [[nodiscard]] ParameterValues values() const;
    /// Those left out go back to their defaults.
    void setValues(const ParameterValues& values);
    /// Shows in each empty field what `auto` came to.
    void showChosen(const ParameterValues& chosen);

Q_SIGNALS:
    void edited();
    /// Enter was pressed in a field.
    void submitted();

private:
    struct Field {
        Parameter parameter;
        QLineEdit* line = nullptr;
        QComboBox* choice = nullptr;

        [[nodiscard]] ParameterValue value() const;
    };

    QWidget* addGrid(const std::vector<Parameter>& parameters, int columns, bool secondary);
    QWidget* addField(const Parameter& parameter);
    void check();

    std::vector<Field> fields_;
    QString automaticWord_;
    QLabel* problem_;
    QToolButton* more_ = nullptr;  ///< Unfolds the secondary parameters, if there are any.
};

}  // namespace heuriscope::ui
