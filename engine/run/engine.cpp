#include "engine/run/engine.hpp"

#include "engine/run/recording/file_journal.hpp"

namespace heuriscope {

std::shared_ptr<Journal> openJournal(const EngineOptions& options, const RunSpec& spec,
                                     const Problem& problem, std::vector<std::string>& warnings) {
    if (!options.recording) return options.journal;
    validate(spec);
    try {
        return std::make_shared<FileJournal>(*options.recording, spec, problem);
    } catch (const std::runtime_error& error) {
        if (options.mustRecord || options.recording->start != Recording::Start::fresh) throw;
        warnings.push_back(std::string(error.what()) + ". This run is not being recorded");
        return nullptr;
    }
}

}  // namespace heuriscope
