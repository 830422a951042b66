#include "ui/panels/import_dialog.hpp"

#include <QBoxLayout>
#include <QHeaderView>
#include <QPushButton>
#include <QTableWidget>

#include "engine/io/instance_loader.hpp"
#include "engine/io/instance_readers.hpp"
#include "ui/models/background.hpp"
#include "ui/models/format.hpp"
#include "ui/panels/table_card.hpp"
#include "ui/panels/thumbnail.hpp"
#include "ui/panels/widgets.hpp"

namespace heuriscope::ui {
namespace {

QString describe(const LoadedInstance& loaded) {
    const Instance& instance = *loaded.instance;
    const char* distances =
        instance.norm == Norm::matrix
            ? (loaded.symmetric ? "a symmetric matrix" : "an asymmetric matrix, from row to column")
            : (isGeographic(instance.norm) ? "great-circle distances in km" : "straight-line distances");
    return grouped(instance.size) + (instance.size == 1 ? " city, with " : " cities, with ") + distances +
           ".\nThe depot is " + (instance.names.empty() ? "the first" : toQString(instance.names.front())) +
           ".";
}

}  // namespace

ImportDialog::ImportDialog(QWidget* parent, TablePreview table)
    : FormDialog(parent, "Import " + toQString(instanceNameOf(table.source)), "Import"),
      table_(std::move(table)),
      kind_(makeComboBox("tableKind", "Read as")),
      cells_(makeTable("cells", "The table's first rows")),
      thumbnail_(new Thumbnail),
      summary_(makeWrappingLabel("title")),
      problem_(makeWrappingLabel("problem")) {
    kind_->addItems({"A city on each row", "A distance matrix"});
    kind_->setCurrentIndex(table_.isMatrix ? 1 : 0);
    kind_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    summary_->setObjectName("summary");
    problem_->setObjectName("problem");
    fillCells();
    auto* result = new QHBoxLayout;
    result->addWidget(thumbnail_);
    result->addWidget(summary_, 1);
    result->addWidget(problem_, 1);
    result->addWidget(kind_, 0, Qt::AlignVCenter);
    fields().addWidget(cells_);
    fields().addLayout(result);
    resize(720, 460);
    connect(kind_, &QComboBox::currentIndexChanged, this, &ImportDialog::tryColumns);
    tryColumns();
}

void ImportDialog::fillCells() {
    cells_->setColumnCount(static_cast<int>(table_.headings.size()));
    cells_->setRowCount(1 + static_cast<int>(table_.rows.size()));
    cells_->setHorizontalHeaderLabels(table_.headings);
    cells_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    cells_->setVerticalHeaderLabels(QStringList{"Line"} + table_.lineNumbers);
    cells_->verticalHeader()->show();
    cells_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 4);
    for (int column = 0; column < cells_->columnCount(); ++column) {
        QComboBox* role = roles_.emplace_back(
            makeComboBox("role" + QString::number(column + 1), "What " + table_.headings[column] + " is"));
        for (const auto& choice : kColumnRoleNames) role->addItem(toQString(choice.name));
        role->setCurrentText(toQString(nameIn(kColumnRoleNames, table_.roles[column])));
        connect(role, &QComboBox::currentIndexChanged, this, &ImportDialog::tryColumns);
        cells_->setCellWidget(0, column, role);
        for (int row = 0; row < table_.rows.size(); ++row)
            cells_->setItem(row + 1, column, new QTableWidgetItem(table_.rows[row][column]));
    }
    cells_->setRowHeight(0, 2 * fontMetrics().height());
    cells_->horizontalHeader()->setMinimumSectionSize(6 * fontMetrics().height());
    cells_->resizeColumnsToContents();
}

std::string ImportDialog::columns() const {
    if (kind_->currentIndex() == 1) return table_.isMatrix ? "" : std::string(kMatrixColumns);
    QStringList chosen;
    for (const QComboBox* role : roles_) chosen << role->currentText();
    const std::string list = chosen.join(',').toStdString();
    return !table_.isMatrix && parseRoles(list) == table_.roles ? "" : list;
}

void ImportDialog::tryColumns() {
    const bool byRows = kind_->currentIndex() == 0;
    cells_->setRowHidden(0, !byRows);
    const int attempt = ++attempts_;
    if (byRows && !faultOf(columns().empty() ? table_.roles : parseRoles(columns())).empty())
        return showResult(nullptr, "Above the columns, choose one x and one y, or else one lat and one lon.");
    showResult(nullptr, {});
    attemptInBackground(
        this,
        [source = table_.source, text = table_.text, chosen = columns()] {
            return parseForDisplay(source, *text, chosen);
        },
        [this, attempt](const auto& loaded) {
            if (attempt == attempts_) showResult(loaded, {});
        },
        [this, attempt](const QString& problem) {
            if (attempt == attempts_) showResult(nullptr, problem);
        });
}

void ImportDialog::showResult(const std::shared_ptr<const LoadedInstance>& loaded, const QString& problem) {
    loaded_ = loaded;
    thumbnail_->showCities(loaded ? loaded->layout.points : std::vector<Point>());
    setOptionalText(summary_, loaded ? describe(*loaded) : (problem.isEmpty() ? "Reading…" : ""));
    setOptionalText(problem_, problem);
    acceptButton().setEnabled(loaded != nullptr);
}

}  // namespace heuriscope::ui
