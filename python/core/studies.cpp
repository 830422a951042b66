#include <atomic>

#include "engine/study/files/wildcards.hpp"
#include "engine/study/report/run_table.hpp"
#include "engine/study/report/table_formats.hpp"
#include "engine/study/study_folder.hpp"
#include "engine/support/json_field.hpp"
#include "python/core/binding.hpp"

namespace heuriscope::python {
namespace {

/// With each table as CSV.
std::string studyJsonOf(const StudyProgress& progress) {
    const Report& report = progress.report;
    Json json{{"title", progress.study.title},
              {"runs", toCsv(runTable(progress.study, progress.outcomes, std::identity()))},
              {"tables", Json::object()},
              {"charts", Json::object()},
              {"conclusions", report.conclusions},
              {"finished", report.shareDone >= 1},
              {"obstacle", progress.obstacle}};
    for (const Table& table : report.tables) json["tables"][table.id] = toCsv(table);
    for (const Chart& chart : report.charts) json["charts"][chart.id] = toCsv(tableOf(chart));
    return dumpJson(json);
}

/// One thread runs it, and another may watch and stop it.
class StudyJob {
public:
    /// From `text`, or if that is empty from the file or lesson `source`.
    std::string run(const std::string& source, const std::string& text, const std::string& folder,
                    const std::string& devices, bool quick) {
        Study study = text.empty() ? loadStudy(source, quick)
                                   : withInstancesFound(parseStudy(text, source, quick),
                                                        std::filesystem::current_path());
        settleDevices(study, devices);
        requireRoomForResults(folder, source);
        const StudyProgress progress = runStudy(
            study, folder, [this](const StudyProgress& now) { share_ = now.report.shareDone; },
            cancel_.get_token());
        writeResults(folder, progress, source);
        return studyJsonOf(progress);
    }

    [[nodiscard]] double share() const { return share_; }
    void stop() { cancel_.request_stop(); }

private:
    std::atomic<double> share_ = 0;
    std::stop_source cancel_;
};

}  // namespace

void bindStudies(nb::module_& module) {
    nb::class_<StudyJob>(module, "StudyJob")
        .def(nb::init<>())
        .def("run", &StudyJob::run, WithoutGil())
        .def("share", &StudyJob::share)
        .def("stop", &StudyJob::stop);
    module.def(
        "read_study",
        [](const std::string& folder) {
            StoredStudy stored = readStudy(folder);
            return studyJsonOf(progressOf(stored.study, std::move(stored.outcomes)));
        },
        WithoutGil());
}

}  // namespace heuriscope::python
