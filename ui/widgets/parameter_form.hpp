#pragma once

#include <QWidget>
#include <set>

#include "engine/core/parameter.hpp"

class QComboBox;
class QGridLayout;
class QLabel;
class QLineEdit;
class QToolButton;

namespace heuriscope::ui {

class ParameterSlider;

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
    /// Those left out stay as they are.
    void setSome(const ParameterValues& values);
    /// Shows in each empty field what `auto` came to.
    void showChosen(const ParameterValues& chosen);
    /// Hides these for as long as they have their defaults, and shows the others.
    void leaveOut(const std::set<std::string>& names);
    [[nodiscard]] bool isValid() const;

Q_SIGNALS:
    void edited();
    /// Enter was pressed in a field.
    void submitted();
    /// The user moved a slider, or changed a live choice or switch.
    void tuned();

private:
    struct Field {
        Parameter parameter;
        QLineEdit* line = nullptr;
        QComboBox* choice = nullptr;
        QToolButton* toggle = nullptr;
        ParameterSlider* slider = nullptr;
        QWidget* cell = nullptr;  ///< With its label.
        QGridLayout* grid = nullptr;
        int columns = 1;

        [[nodiscard]] QString text() const;
        void setText(const QString& text) const;
        [[nodiscard]] ParameterValue value() const;
    };

    QLayout* addPart(const std::vector<Parameter>& parameters, int columns);
    QWidget* addSlider(const Parameter& parameter);
    QWidget* addField(const Parameter& parameter);
    [[nodiscard]] QString settledText(const Field& field) const;
    void check();

    std::vector<Field> fields_;
    QString automaticWord_;
    ParameterValues chosen_;
    QLabel* problem_;
    QToolButton* more_ = nullptr;  ///< Unfolds the expert parameters, if there are any.
};

}  // namespace heuriscope::ui
