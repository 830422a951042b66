#pragma once

#include "ui/setup/section.hpp"

class QLabel;
class QLineEdit;

namespace heuriscope::ui {

class DataField;
class FormulaEditor;

/// A function's dimension and its shift or instance, or a formula with its bounds and data; and a point to
/// start from.
class FunctionFields : public Section {
public:
    FunctionFields();

    void present(const RunSpec& spec) override;
    void fill(RunSpec& spec) const override;

    void setName(const FunctionName& name);
    /// With the values of the fields. Throws InputError.
    [[nodiscard]] FunctionName name() const;

private:
    void check();

    FunctionName name_;
    ParameterForm* form_;
    ParameterForm* bbobForm_;  ///< In its place, for a BBOB function.
    QWidget* own_;
    FormulaEditor* formula_;
    QLineEdit* bounds_;
    DataField* data_;
    QLineEdit* start_;
    QLabel* problem_;
};

}  // namespace heuriscope::ui
