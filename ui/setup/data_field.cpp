#include "ui/setup/data_field.hpp"

#include <QFileDialog>
#include <QLineEdit>

#include "engine/storage/instances/table/data_reader.hpp"
#include "engine/storage/runs/problem_loader.hpp"
#include "ui/support/format.hpp"
#include "ui/widgets/widgets.hpp"

namespace heuriscope::ui {
namespace {

QString describeData(const DataTable& table) {
    constexpr int kMostListed = 12;
    if (table.rows == 0) return {};
    QStringList names;
    for (const DataTable::Column& column : table.columns) {
        if (column.fault.empty()) names << toQString(column.name);
    }
    return grouped(table.rows) + (table.rows == 1 ? " row of " : " rows of ") +
           (names.isEmpty() ? "no column that holds only numbers" : names.mid(0, kMostListed).join(", ")) +
           (names.size() > kMostListed ? ", …" : "");
}

}  // namespace

DataField::DataField()
    : path_(named(new QLineEdit, "dataFile", "Data file")),
      summary_(named(makeWrappingLabel("note"), "dataSummary")),
      problem_(named(makeWrappingLabel("problem"), "dataProblem")) {
    path_->setPlaceholderText("none");
    path_->setClearButtonEnabled(true);
    path_->setToolTip("<p>A CSV file with headings. The formula reads its columns by those names.</p>");
    QAction* browse = makeCommand(this, "chooseData", "Choose…", {}, &DataField::choose,
                                  "Choose a data file, or read it again");
    layOut(
        this,
        makeColumn({makeRow({path_, makeButton(browse, Qt::ToolButtonTextOnly)}, 4), summary_, problem_}, 4));
    const auto takePath = [this] {
        if (path_->text() == toQString(file_.path) && fault_.empty()) return;
        setFile({path_->text().toStdString()});
        Q_EMIT changed();
    };
    connect(path_, &QLineEdit::editingFinished, this, takePath);
    connect(path_, &QLineEdit::textEdited, this, [takePath](const QString& text) {
        if (text.isEmpty()) takePath();
    });
    summary_->hide();
    problem_->hide();
}

void DataField::setFile(const DataFile& file, const std::string& options) {
    if (file == file_ && fault_.empty()) return;
    file_ = file;
    table_ = {};
    fault_.clear();
    try {
        file_ = withTextRead(file);
        if (file_.text) table_ = readDataTable(*file_.text, file_.path, options);
    } catch (const InputError& error) {
        fault_ = error.what();
    }
    path_->setText(toQString(file_.path));
    setLookFlag(path_, "invalid", !fault_.empty());
    setOptionalText(summary_, describeData(table_));
    setOptionalText(problem_, toQString(fault_));
}

const DataTable& DataField::table() const {
    if (!fault_.empty()) throw InputError(fault_);
    return table_;
}

void DataField::choose() {
    const QString path = QFileDialog::getOpenFileName(this, "Choose a data file", path_->text(),
                                                      "Tables (*.csv *.tsv *.txt *.dat *.gz);;All files (*)");
    if (path.isEmpty()) return;
    setFile({path.toStdString()});
    Q_EMIT changed();
}

}  // namespace heuriscope::ui
