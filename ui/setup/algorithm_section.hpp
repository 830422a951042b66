#pragma once

#include "ui/setup/section.hpp"

class QComboBox;
class QLabel;

namespace heuriscope::ui {

class PresetButton;

/// The algorithm, how it works, and its parameters. Each algorithm keeps its own form.
class AlgorithmSection : public Section {
    Q_OBJECT

public:
    explicit AlgorithmSection(Setup& setup);

    void present(const RunSpec& spec) override;
    void fill(RunSpec& spec) const override;

    /// Shows what the run on show made of `auto`, and says so if its algorithm is not the one that is picked.
    void showRun(const Frame& frame);

Q_SIGNALS:
    /// By the user.
    void picked();

private:
    /// Of the algorithm that is picked, or that Automatic comes to.
    [[nodiscard]] ParameterForm& form() const;
    void showValues(const ParameterValues& some) override;
    void fillPicker();
    /// The scripts that are open and the set-up's, after the others.
    void offerScripts();
    /// Offers only the algorithms that take the problem.
    void suitProblem();
    void pick();
    void addForm(const Algorithm& algorithm);
    void showAlgorithm(const Algorithm& algorithm);
    void showCaveat();
    void leaveOutUnused();

    Setup& setup_;
    const Algorithm* shown_ = nullptr;
    QComboBox* picker_;
    QLabel* heading_;
    QLabel* pending_;
    QLabel* summary_;
    QLabel* caveat_;
    PresetButton* presets_;
    int builtInRows_ = 0;
    std::map<std::string, ParameterForm*> forms_;  ///< By algorithm.
};

}  // namespace heuriscope::ui
