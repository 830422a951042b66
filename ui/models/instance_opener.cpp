#include "ui/models/instance_opener.hpp"

#include "ui/models/background.hpp"
#include "ui/models/format.hpp"

namespace heuriscope::ui {

void InstanceOpener::open(const QString& source) {
    struct Outcome {
        std::shared_ptr<const LoadedInstance> loaded;
        std::string problem;
    };
    const auto load = [path = source.toStdString()]() -> Outcome {
        try {
            return {loadForDisplay(path), {}};
        } catch (const std::exception& error) {
            return {nullptr, explain(error)};
        }
    };
    inBackground(this, load, [this, request = ++requested_](const Outcome& outcome) {
        if (request != requested_) return;
        answered_ = request;
        if (outcome.loaded) {
            Q_EMIT opened(outcome.loaded);
        } else {
            Q_EMIT failed(toQString(outcome.problem));
        }
    });
}

}  // namespace heuriscope::ui
