#include "ui/session/runs/recorded_run.hpp"

namespace heuriscope::ui {

RecordedRun loadRecordedRun(const QString& path) {
    const RunFile file(path.toStdString());
    file.verify();
    const RunSpec spec = file.spec();
    auto loaded = std::make_shared<LoadedInstance>(*prepareForDisplay(spec.instance, file.instance()));
    loaded->columns = spec.columns;
    auto scene = makeScene(spec, std::move(loaded));
    auto latest = file.latest(scene->problem);
    if (!latest)
        throw InputError(printable(path.toStdString()) +
                         ": its run was killed during set-up, so there is nothing to show");
    return {path,
            file.summary(),
            file.askedSpec(),
            {std::move(scene), std::make_shared<const Snapshot>(std::move(*latest))},
            file.repeats()};
}

}  // namespace heuriscope::ui
