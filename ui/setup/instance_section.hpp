#pragma once

#include "ui/setup/section.hpp"

class QComboBox;
class QLabel;

namespace heuriscope::ui {

class FunctionFields;
class Thumbnail;

/// The instance, with its objective and rounding, and what is published for them; or a function.
class InstanceSection : public Section {
    Q_OBJECT

public:
    explicit InstanceSection(Setup& setup);

    void present(const RunSpec& spec) override;
    void fill(RunSpec& spec) const override;

Q_SIGNALS:
    /// The picker goes on showing the present instance until the new one has loaded.
    void picked(const QString& source);
    void moreWanted();

private:
    void fillPicker();
    [[nodiscard]] QString sourceAt(int index) const;
    void showLoaded();
    void selectLoaded();
    void describe();
    void describeFunction();

    const Setup& setup_;
    QComboBox* picker_;
    Thumbnail* thumbnail_;
    QLabel* size_;
    QLabel* reference_;
    QComboBox* objective_;
    QComboBox* rounding_;
    QWidget* routeFields_;
    FunctionFields* functionFields_;
};

}  // namespace heuriscope::ui
