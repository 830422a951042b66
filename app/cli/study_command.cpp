#include <fmt/core.h>

#include <algorithm>
#include <iostream>

#include "app/cli/commands.hpp"
#include "app/cli/interrupts.hpp"
#include "engine/study/report/table_formats.hpp"
#include "engine/study/study_folder.hpp"

namespace heuriscope {

int studyCommand(const StudyOptions& options) {
    Study study = loadStudy(options.source, options.quick);
    settleDevices(study, options.devices);
    requireRoomForResults(options.folder, options.source);
    const InterruptToken interrupt;
    Clock::time_point shown;
    const auto show = [&shown](const StudyProgress& progress) {
        if (secondsSince(shown) < 2) return;
        shown = Clock::now();
        std::cerr << fmt::format("{:3.0f}%  {} runs done, about {:.0f} s to go\n",
                                 100 * progress.report.shareDone, progress.outcomes.size(),
                                 progress.secondsLeft.value_or(0));
    };
    const StudyProgress progress = runStudy(study, options.folder, show, interrupt.get());
    writeResults(options.folder, progress, options.source);

    std::cout << study.title << "\n\n";
    for (const Table& table : progress.report.tables)
        std::cout << printable(table.title) << "\n\n" << toMarkdown(table) << '\n';
    for (const std::string& sentence : progress.report.conclusions) std::cout << printable(sentence) << '\n';
    if (!progress.obstacle.empty())
        throw InputError("some runs are left for later, since " + progress.obstacle +
                         ". The same command goes on with them");
    if (progress.report.shareDone < 1)
        throw std::runtime_error("the study was stopped; the same command goes on with it");
    if (std::ranges::none_of(progress.outcomes, [](const auto& entry) { return entry.second.ran(); }))
        throw InputError("every run was refused: " + progress.outcomes.begin()->second.refusal);
    return 0;
}

}  // namespace heuriscope
