#pragma once

#include "ui/setup/section.hpp"

class QComboBox;
class QLabel;

namespace heuriscope::ui {

class PresetButton;

/// The algorithm, how it works, and its parameters. Each algorithm keeps its own form.
class AlgorithmSection : public Section {
public:
    explicit AlgorithmSection(Setup& setup);

    void present(const RunSpec& spec) override;
    void fill(RunSpec& spec) const override;

    /// Shows what a run made of the parameters that were left as `auto`.
    void showChosen(const RunSpec& settled);

private:
    /// Of the algorithm that is picked.
    [[nodiscard]] ParameterForm& form() const;
    void showValues(const ParameterValues& some) override;
    /// For a function, greys out the algorithms that solve only routes.
    void suitInstance(const Setup& setup);
    void showSelected();
    void showCaveat();

    QComboBox* picker_;
    QLabel* summary_;
    QLabel* caveat_;
    PresetButton* presets_;
    std::vector<ParameterForm*> forms_;
};

}  // namespace heuriscope::ui
