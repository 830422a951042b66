#pragma once

#include <QFutureWatcher>
#include <QtConcurrentRun>

namespace heuriscope::ui {

/// Runs `job` on another thread, then gives its result to `done` on the owner's, if the owner still exists.
template <class Job, class Done>
void inBackground(QObject* owner, Job job, Done done) {
    auto* watcher = new QFutureWatcher<std::invoke_result_t<Job>>(owner);
    QObject::connect(watcher, &QFutureWatcherBase::finished, owner, [watcher, done = std::move(done)] {
        watcher->deleteLater();
        done(watcher->result());
    });
    watcher->setFuture(QtConcurrent::run(std::move(job)));
}

}  // namespace heuriscope::ui
