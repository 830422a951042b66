#pragma once

#include "engine/study/design/trials.hpp"

namespace heuriscope {

/// Which work a speedup study times, and on what.
struct SpeedupPlan {
    struct Platform {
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
    std::vector<Platform> compared;
    /// 1, 2, 4 … threads; and likewise GPUs, if there are several.
    std::vector<std::vector<Platform>> scalings;
    Factor sizes;
    const Study& study;

    [[nodiscard]] int largest() const { return static_cast<int>(sizes.levels.size()) - 1; }
    /// The size that each thread or GPU gets in weak scaling.
    [[nodiscard]] int middle() const { return largest() / 2; }
    /// Run 0 warms up.
    static std::string keyOf(Work work, const Platform& platform, int run);
    /// The run on one core that settles a size's parameters and iterations.
    static std::string pilotKey(int size);
    /// Each amount of work, with the platforms that it is timed on.
    [[nodiscard]] std::vector<std::pair<Work, std::vector<Platform>>> timings() const;
    [[nodiscard]] std::vector<Trial> trials(const Outcomes& outcomes) const;
    /// About how long it takes, in runs on one core.
    [[nodiscard]] double runsOfOneCore() const;
};

}  // namespace heuriscope
