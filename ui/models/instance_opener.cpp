#include "ui/models/instance_opener.hpp"

#include <QFileInfo>

#include "ui/models/background.hpp"
#include "ui/models/format.hpp"

namespace heuriscope::ui {

void InstanceOpener::open(const QString& source) {
    using Opened = std::variant<std::shared_ptr<const LoadedInstance>, RecordedRun>;
    const auto load = [source, known = unsaved_.value(source)]() -> Opened {
        if (known && !QFileInfo::exists(source)) return known;
        if (Database::recognises(source.toStdString()) || source.endsWith(kRunFileEnding))
            return loadRecordedRun(source);
        return loadForDisplay(source.toStdString());
    };
    const auto isLatest = [this, request = ++requested_] {
        if (request == requested_) answered_ = request;
        return request == requested_;
    };
    attemptInBackground(
        this, load,
        [this, isLatest](const Opened& result) {
            if (!isLatest()) return;
            if (const auto* run = std::get_if<RecordedRun>(&result)) return Q_EMIT openedRun(*run);
            Q_EMIT opened(std::get<0>(result));
        },
        [this, isLatest](const QString& problem) {
            if (isLatest()) Q_EMIT failed(problem);
        });
}

void InstanceOpener::remember(const std::shared_ptr<const LoadedInstance>& loaded) {
    if (loaded->instance) unsaved_[toQString(loaded->source)] = loaded;
}

}  // namespace heuriscope::ui
