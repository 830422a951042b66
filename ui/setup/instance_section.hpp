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
    InstanceSection();

    void present(const RunSpec& spec) override;
    void fill(RunSpec& spec) const override;

    [[nodiscard]] const std::shared_ptr<const LoadedInstance>& loaded() const { return loaded_; }
    [[nodiscard]] bool hasFunction() const { return loaded_ && !loaded_->instance; }
    void setLoaded(std::shared_ptr<const LoadedInstance> loaded);

Q_SIGNALS:
    /// The picker goes on showing the present instance until the new one has loaded.
    void picked(const QString& source);
    void moreWanted();

private:
    void fillPicker();
    [[nodiscard]] QString sourceAt(int index) const;
    void selectLoaded();
    void describe();
    void describeFunction();

    std::shared_ptr<const LoadedInstance> loaded_;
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
