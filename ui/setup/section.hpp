#pragma once

#include <QVBoxLayout>
#include <QWidget>

#include "ui/session/runs/scene.hpp"

namespace heuriscope::ui {

class ParameterForm;

/// A part of the set-up panel that edits its own share of a RunSpec.
class Section : public QWidget {
    Q_OBJECT

public:
    explicit Section(const QString& heading);

    virtual void present(const RunSpec& spec) = 0;
    /// Throws InputError if a field is wrong.
    virtual void fill(RunSpec& spec) const = 0;

Q_SIGNALS:
    void edited();
    void submitted();
    void tuned();

protected:
    [[nodiscard]] QVBoxLayout* column() const { return column_; }
    /// Passes on the form's signals as this section's.
    ParameterForm* adopt(ParameterForm* form);

private:
    QVBoxLayout* column_;
};

}  // namespace heuriscope::ui
