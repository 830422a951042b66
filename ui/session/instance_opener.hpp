#pragma once

#include <QHash>
#include <QObject>
#include <functional>
#include <variant>

#include "ui/session/runs/recorded_run.hpp"
#include "ui/session/table_preview.hpp"

namespace heuriscope::ui {

inline constexpr const char* kPastedName = "pasted";

/// Loads instances and run files in the background. Only the latest request is answered.
class InstanceOpener : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    /// A table is only previewed, unless its columns are given; they may be empty, to go by its header.
    /// A tour of `shown` is only offered.
    void open(const QString& source, const std::optional<std::string>& columns,
              const std::shared_ptr<const Instance>& shown = {});
    void paste(const QString& text);
    /// Those that it was last remembered with.
    [[nodiscard]] std::string columnsOf(const QString& source) const { return columns_.value(source); }
    /// So that its source opens again, even if it was drawn or pasted, or came in a run file.
    void remember(const std::shared_ptr<const LoadedInstance>& loaded);

Q_SIGNALS:
    void opened(std::shared_ptr<const heuriscope::ui::LoadedInstance> loaded);
    void openedRun(const heuriscope::ui::RecordedRun& run);
    void foundTable(const heuriscope::ui::TablePreview& table);
    void foundTour(const QString& source, const heuriscope::Tour& tour);
    void failed(const QString& message);

private:
    using Opened = std::variant<std::shared_ptr<const LoadedInstance>, RecordedRun, TablePreview,
                                std::pair<QString, Tour>>;

    static Opened readOrPreview(const std::string& source, std::string bytes);
    void request(const std::function<Opened()>& load);

    QHash<QString, std::string> columns_;
    QHash<QString, std::shared_ptr<const LoadedInstance>> unsaved_;
    int requested_ = 0;
};

}  // namespace heuriscope::ui
