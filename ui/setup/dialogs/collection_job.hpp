#pragma once

#include <QObject>
#include <functional>
#include <thread>

#include "engine/problems/routing/distance.hpp"

namespace heuriscope::ui {

struct CollectedInstance {
    QString file;
    QString name;
    int cities = 0;
    QString reference;  ///< Its published value, in words.
    std::vector<Point> dots = {};
};

/// Fetches the benchmarks, and reads the collection, in the background.
class CollectionJob : public QObject {
    Q_OBJECT

public:
    /// With `fetching` it first gets what is missing. Whatever was going on is cancelled.
    void start(bool fetching);
    /// Only the fetching ends; what came is still read.
    void stopFetching() { fetch_.request_stop(); }

Q_SIGNALS:
    void progressed(int done, int all, const QString& name);
    /// `problem` is empty if all came.
    void fetched(const QString& problem);
    void found(const heuriscope::ui::CollectedInstance& instance);
    void ended(int unreadable);

private:
    using Tell = std::function<void(const std::function<void()>&)>;

    void fetch(const std::stop_token& stop, const Tell& tell);
    void read(const std::stop_token& stop, const Tell& tell);

    int started_ = 0;
    std::stop_source fetch_;
    std::jthread thread_;  // Last, so that it is joined before the rest is destroyed.
};

}  // namespace heuriscope::ui
