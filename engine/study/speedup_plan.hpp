#pragma once

#include "engine/study/study.hpp"
#include "engine/study/trial.hpp"

namespace heuriscope {

/// Which work a speedup study times, and on what.
struct SpeedupPlan {
    struct Contestant {
        std::string devices;
        std::string label;
        int threads = 0;
        int gpus = 0;
    };

    /// A level of the factor. For weak scaling, its divided number is multiplied.
    struct Work {
        int size = 0;
        int times = 1;
    };

    explicit SpeedupPlan(const Study& timed);

    /// One core first, then all of them if that is more, each GPU, and all GPUs together.
    std::vector<Contestant> compared;
    /// 1, 2, 4 … threads; and likewise GPUs, if there are several.
    std::vector<std::vector<Contestant>> ladders;
    Factor sizes;
    const Study& study;

    [[nodiscard]] int largest() const { return static_cast<int>(sizes.levels.size()) - 1; }
    /// The size that each thread or GPU gets in weak scaling.
    [[nodiscard]] int middle() const { return largest() / 2; }
    /// Run 0 warms up.
    static std::string keyOf(Work work, const Contestant& contestant, int run);
    /// The run on one core that settles a size's parameters and iterations.
    static std::string pilotKey(int size);
    /// Each with those who do it.
    [[nodiscard]] std::vector<std::pair<Work, std::vector<Contestant>>> heats() const;
    /// About how long it takes, in runs on one core.
    [[nodiscard]] double runsOfOneCore() const;
};

}  // namespace heuriscope
