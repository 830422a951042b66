#pragma once

#include <QFutureWatcher>
#include <QtConcurrentRun>
#include <optional>

#include "engine/support/errors.hpp"

namespace heuriscope::ui {

/// Runs `job` on another thread, then gives its result to `done` on the owner's, if the owner still exists.
/// QFuture::then asserts that it does, in Qt 6.4.
template <class Job, class Done>
void inBackground(QObject* owner, Job job, Done done) {
    auto* watcher = new QFutureWatcher<std::invoke_result_t<Job>>(owner);
    QObject::connect(watcher, &QFutureWatcherBase::finished, owner, [watcher, done = std::move(done)] {
        watcher->deleteLater();
        done(watcher->result());
    });
    watcher->setFuture(QtConcurrent::run(std::move(job)));
}

/// The same for a job that may throw. `failed` then gets the message.
template <class Job, class Done, class Failed>
void attemptInBackground(QObject* owner, Job job, Done done, Failed failed) {
    using Outcome = std::pair<std::optional<std::invoke_result_t<Job>>, QString>;
    const auto attempt = [job = std::move(job)]() -> Outcome {
        try {
            return {job(), {}};
        } catch (const std::exception& error) {
            return {std::nullopt, QString::fromStdString(explain(error))};
        }
    };
    inBackground(owner, attempt,
                 [done = std::move(done), failed = std::move(failed)](const Outcome& outcome) {
                     outcome.first ? done(*outcome.first) : failed(outcome.second);
                 });
}

}  // namespace heuriscope::ui
