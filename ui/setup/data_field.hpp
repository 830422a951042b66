#pragma once

#include <QWidget>

#include "engine/problems/formula/data_table.hpp"
#include "engine/run/state/run_spec.hpp"

class QLabel;
class QLineEdit;

namespace heuriscope::ui {

/// The file whose columns a formula reads, with what was found in it.
class DataField : public QWidget {
    Q_OBJECT

public:
    DataField();

    /// Reads it, unless it has its text. `options` are as --columns takes them.
    void setFile(const DataFile& file, const std::string& options = {});
    [[nodiscard]] const DataFile& file() const { return file_; }
    /// Empty without a file. Throws InputError if that cannot be read.
    [[nodiscard]] const DataTable& table() const;

Q_SIGNALS:
    void changed();

private:
    void choose();

    DataFile file_;
    DataTable table_;
    std::string fault_;
    QLineEdit* path_;
    QLabel* summary_;
    QLabel* problem_;
};

}  // namespace heuriscope::ui
