#include "engine/run/engine_thread.hpp"

#include <algorithm>
#include <climits>

#include "engine/run/run.hpp"

namespace heuriscope {
namespace {

// Half a frame of the window. Slices can be far shorter, and a snapshot is a copy.
constexpr double kSecondsBetweenSnapshots = 0.016;

/// Earns iterations as time passes.
class Pacer {
public:
    std::int64_t allowance(double pace) {
        constexpr double kLongestCatchUp = 0.05;
        const auto now = Clock::now();
        earned_ = std::min(earned_ + pace * secondsBetween(last_, now), 1 + pace * kLongestCatchUp);
        last_ = now;
        return static_cast<std::int64_t>(earned_);
    }

    void spend(int iterations) { earned_ = std::max(earned_ - iterations, 0.0); }

    [[nodiscard]] Clock::time_point nextDue(double pace) const {
        return last_ + asDuration(std::max((1 - earned_) / pace, kSecondsBetweenSnapshots));
    }

private:
    Clock::time_point last_ = Clock::now();
    double earned_ = 0;
};

}  // namespace

EngineThread::EngineThread(RunSpec spec, Problem problem, const EngineOptions& options)
    : portraits_(options.portraits),
      commands_{options.startPaused, 0, options.pace, options.interest},
      thread_([this, spec = std::move(spec), problem = std::move(problem)](const std::stop_token& stop) {
          work(stop, spec, problem);
      }) {}

template <class Edit>
void EngineThread::command(Edit edit) {
    const std::scoped_lock lock(mutex_);
    edit(commands_);
    changed_.notify_all();
}

void EngineThread::pause() {
    command([](Commands& commands) { commands.paused = true; });
}

void EngineThread::resume() {
    command([](Commands& commands) {
        commands.paused = false;
        commands.steps = 0;
    });
}

void EngineThread::step() {
    command([](Commands& commands) {
        commands.paused = true;
        ++commands.steps;
    });
}

void EngineThread::setPace(Pace pace) {
    command([pace](Commands& commands) { commands.pace = pace; });
}

void EngineThread::setInterest(Interest interest) {
    command([interest](Commands& commands) { commands.interest = interest; });
}

void EngineThread::stop() {
    thread_.request_stop();
}

EngineStatus EngineThread::status() const {
    const std::scoped_lock lock(mutex_);
    return status_;
}

bool EngineThread::waitForEnd(std::chrono::milliseconds timeout) const {
    std::unique_lock lock(mutex_);
    return changed_.wait_for(lock, timeout, [this] { return status_.phase == Phase::ended; });
}

void EngineThread::work(const std::stop_token& stop, RunSpec spec, Problem problem) {
    std::optional<Run> run;
    std::optional<Failure> failure;
    try {
        drive(stop, run.emplace(std::move(spec), std::move(problem), stop));
        if (portraits_) run->takePortrait();
        if (commands().interest.moves) run->takeMoveReport();
    } catch (const Cancelled&) {
        run.reset();
    } catch (const std::exception& error) {
        failure = {explain(error), dynamic_cast<const InputError*>(&error) != nullptr};
    }
    if (run) run->stop(failure ? StopReason::error : StopReason::user);
    publish(Phase::ended, run ? &*run : nullptr, std::move(failure));
}

void EngineThread::drive(const std::stop_token& stop, Run& run) {
    Pacer pacer;
    Clock::time_point published;
    while (!run.ended() && !stop.stop_requested()) {
        const Commands now = commands();
        run.followSwarm(now.interest.swarm);
        if (now.steps > 0) {
            const int done = run.advance(now.steps);
            command([done](Commands& commands) {
                commands.steps = std::max<std::int64_t>(commands.steps - done, 0);
            });
        } else if (now.paused) {
            show(Phase::paused, run);
            sleep(stop, now, Clock::now() + std::chrono::hours(1));
            published = {};
        } else if (const std::int64_t allowed = now.pace ? pacer.allowance(*now.pace) : INT_MAX;
                   allowed > 0) {
            pacer.spend(run.advance(allowed));
            if (secondsSince(published) < kSecondsBetweenSnapshots) continue;
            show(Phase::running, run);
            published = Clock::now();
        } else {
            show(Phase::running, run);
            published = Clock::now();
            sleep(stop, now, pacer.nextDue(*now.pace));
            run.countWait(secondsSince(published));
        }
    }
}

EngineThread::Commands EngineThread::commands() const {
    const std::scoped_lock lock(mutex_);
    return commands_;
}

void EngineThread::sleep(const std::stop_token& stop, const Commands& known, Clock::time_point until) {
    std::unique_lock lock(mutex_);
    changed_.wait_until(lock, stop, until, [&] { return commands_ != known; });
}

void EngineThread::show(Phase phase, Run& run) {
    if (portraits_) run.takePortrait();
    if (const auto began = Clock::now();
        commands().interest.moves && (phase == Phase::paused || began >= nextMoveReport_)) {
        constexpr int kSearchingPerReporting = 5;
        run.takeMoveReport();
        nextMoveReport_ = Clock::now() + kSearchingPerReporting * (Clock::now() - began);
    }
    publish(phase, &run);
}

void EngineThread::publish(Phase phase, const Run* run, std::optional<Failure> failure) {
    auto snapshot = run != nullptr ? std::make_shared<const Snapshot>(run->snapshot()) : nullptr;
    const std::scoped_lock lock(mutex_);
    status_ = {phase, std::move(snapshot), std::move(failure)};
    changed_.notify_all();
}

}  // namespace heuriscope
