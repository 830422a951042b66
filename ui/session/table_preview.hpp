#pragma once

#include <QStringList>
#include <memory>

#include "engine/storage/instances/table/table.hpp"

namespace heuriscope::ui {

/// The top of a table that is about to be imported, with what its columns seem to be.
struct TablePreview {
    /// From decoded text. Throws InputError if it has no rows of numbers at all.
    TablePreview(std::string name, std::string decoded);

    std::string source;
    std::shared_ptr<const std::string> text;
    QStringList headings;
    QList<QStringList> rows;
    QStringList lineNumbers;
    ColumnRoles roles;
    bool isMatrix = false;
    bool isAmbiguous = false;  ///< Whether it would be refused unless its reading is named.
};

}  // namespace heuriscope::ui
