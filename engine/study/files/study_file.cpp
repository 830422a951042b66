#include "engine/study/files/study_file.hpp"

#include <algorithm>

#include "engine/storage/files.hpp"
#include "engine/study/design/sweep_plan.hpp"
#include "engine/study/files/best_known.hpp"
#include "engine/study/files/instance_paths.hpp"
#include "engine/study/files/study_json.hpp"

namespace heuriscope {
namespace {

namespace fs = std::filesystem;

/// "HSST".
constexpr int kApplicationId = 0x48535354;
/// Files of every lower one must go on opening: tests/run/fixtures has them.
constexpr int kFormatVersion = 2;

constexpr const char* kSchema = R"(
CREATE TABLE study (created TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')), json TEXT NOT NULL);
CREATE TABLE trials (
    trial TEXT PRIMARY KEY, spec TEXT NOT NULL, refusal TEXT, problem TEXT, hardware TEXT, cost REAL, length REAL,
    latency REAL, iterations INTEGER, evaluations INTEGER, seconds REAL, setup_seconds REAL, kernel_seconds REAL,
    copy_seconds REAL, beside INTEGER, reached_target INTEGER);
CREATE TABLE curves (
    trial TEXT, iteration INTEGER, evaluations INTEGER, seconds REAL, best REAL, PRIMARY KEY (trial, iteration))
    WITHOUT ROWID;
)";

/// What format 2 adds. Its instances' paths are also relative to the folder.
constexpr const char* kSchemaSinceFormat2 = R"(
ALTER TABLE study ADD COLUMN first_format INTEGER NOT NULL DEFAULT 1;
ALTER TABLE trials ADD COLUMN threads REAL;
CREATE TABLE instances (position INTEGER PRIMARY KEY, fingerprint TEXT NOT NULL);
)";

constexpr const char* kKeepEarlierStudy = R"(
CREATE TABLE IF NOT EXISTS earlier_studies (
    edited TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')), json TEXT NOT NULL);
INSERT INTO earlier_studies (json) SELECT json FROM study;
)";

/// Only a study with infeasible runs has this column, and earlier programs cannot go on with such a study.
void addViolationColumn(const Database& database) {
    for (const std::string table : {"trials", "spare_trials"}) {
        // It has a row for each column, and none where there is no such table.
        if (database.number("SELECT ifnull(sum(name = 'violation'), 1) FROM pragma_table_info('" + table +
                            "')") == 0)
            database.execute(("ALTER TABLE " + table + " ADD COLUMN violation REAL").c_str());
    }
}

fs::path fileInNewFolder(const fs::path& folder) {
    makeFolder(folder);
    return folder / kStudyFileName;
}

std::string storedJson(const Database& database) {
    database.requireFormat(kApplicationId, kFormatVersion, "study");
    Query row(database, "SELECT json FROM study");
    if (!row.step()) database.fail("it holds no study");
    return row.text(0);
}

Outcome outcomeIn(const Query& row, const Database& database) {
    try {
        return {parseSpec(row.text(1)),
                printable(row.text(2)),
                printable(row.text(3)),
                printable(row.text(4)),
                row.real(5),
                row.real(6),
                row.real(7),
                row.getInt(8),
                row.getInt(9),
                row.real(10),
                row.real(11),
                row.real(12),
                row.real(13),
                static_cast<int>(std::max<std::int64_t>(row.getInt(14), 1)),
                row.getInt(15) != 0,
                {},
                row.real(16)};
    } catch (const InputError& error) {
        database.fail(error.what());
    }
}

bool isOfFormat1(const Database& database) {
    return database.number("PRAGMA user_version") == 1;
}

Study studyIn(const Database& database, const fs::path& folder) {
    Study study = parseStudy(storedJson(database), (folder / kStudyFileName).string());
    study.beganInFormat1 = isOfFormat1(database) || database.number("SELECT first_format FROM study") == 1;
    return study;
}

/// Without their curves.
Outcomes rowsIn(const Database& database, const char* select, const fs::path& folder) {
    const RenameInstance find = seenFrom(folder);
    Outcomes outcomes;
    for (Query row(database, select); row.step();) {
        Outcome& outcome = outcomes.emplace(row.text(0), outcomeIn(row, database)).first->second;
        outcome.spec.instance = find(outcome.spec.instance);
        outcome.violation = std::fmax(row.real(17), 0);
    }
    return outcomes;
}

Outcomes outcomesIn(const Database& database, const fs::path& folder) {
    Outcomes outcomes = rowsIn(database, "SELECT * FROM trials", folder);
    for (Query row(database, "SELECT * FROM curves WHERE best IS NOT NULL ORDER BY trial, iteration");
         row.step();) {
        const auto outcome = outcomes.find(row.text(0));
        if (outcome == outcomes.end() || !std::isfinite(row.real(3) + row.real(4)))
            database.fail(Damaged("a curve").what());
        outcome->second.curve.push_back({row.getInt(1), row.getInt(2), row.real(3), row.real(4)});
    }
    noteBestKnown(outcomes);
    return outcomes;
}

/// Format 1 has none, so only the date of a file that is still in its place can tell that it has changed.
std::vector<std::string> guessFingerprints(const Database& database, const Study& stored,
                                           const Revision& now) {
    const std::chrono::sys_time<std::chrono::milliseconds> begun(std::chrono::milliseconds(
        database.number("SELECT (julianday(created) - julianday('1970-01-01')) * 86400000 + 1 FROM study")));
    std::vector<std::string> present = routesNamedIn(now.study);
    std::vector<std::string> fingerprints;
    for (const fs::path route : routesNamedIn(stored)) {
        auto same = std::ranges::find(present, route.string());
        std::error_code absent;
        const auto written = fs::last_write_time(route, absent);
        const bool isNewer = same != present.end() && !absent && route.is_absolute() &&
                             std::chrono::file_clock::to_sys(written) > begun;
        if (same == present.end())
            same = std::ranges::find(present, route.filename(),
                                     [](const fs::path& one) { return one.filename(); });
        fingerprints.push_back(same == present.end() || isNewer ? ""
                                                                : now.fingerprints[same - present.begin()]);
        if (same != present.end()) same->clear();
    }
    return fingerprints;
}

Revision revisionIn(const Database& database, const fs::path& folder, const Revision& now) {
    const Study stored = withInstances(studyIn(database, folder), seenFrom(folder));
    if (isOfFormat1(database)) return {asRunInFormat1(stored), guessFingerprints(database, stored, now)};
    std::vector<std::string> fingerprints;
    for (Query row(database, "SELECT fingerprint FROM instances ORDER BY position"); row.step();)
        fingerprints.push_back(row.text(0));
    return {stored, fingerprints};
}

/// Later runs may depend on earlier ones, so those that are new are taken for refused, to see beyond them.
bool usesAny(const Revision& revision, const SpareRuns& runs) {
    Outcomes passed;
    for (std::size_t before = 1; before != passed.size();) {
        before = passed.size();
        for (const Trial& trial : trialsOf(revision.study, passed)) {
            if (passed.emplace(trial.key, Outcome{trial.spec, "new"}).second && runs.find(trial, revision))
                return true;
        }
    }
    return false;
}

/// What going on with a stored study as `now` does to its runs. Throws OtherStudy.
struct Resumption {
    Resumption(const Database& database, const fs::path& folder, const Revision& now)
        : earlier(revisionIn(database, folder, now)), isEdited(!now.isSameAs(earlier)) {
        if (database.number("SELECT count(*) FROM sqlite_schema WHERE name = 'spare_trials'") > 0)
            spare = SpareRuns(rowsIn(database, "SELECT * FROM spare_trials", folder));
        if (!isEdited && !isOfFormat1(database)) return;
        Outcomes outcomes = outcomesIn(database, folder);
        if (isOfFormat1(database)) mislabelled = mislabelledRuns(earlier.study, outcomes);
        if (!isEdited) return;
        for (const std::string& key : mislabelled) outcomes.erase(key);
        leaving = spare.add(earlier, outcomes);
        if (spare.size() == 0) return;
        const std::string file = (folder / kStudyFileName).string();
        if (const auto changed = now.instanceChangedSince(earlier))
            throw OtherStudy(
                file, printable(*changed) +
                          " has changed since this study began, so new runs would not compare with its own");
        if (!usesAny(now, spare))
            throw OtherStudy(file, "it holds another study, " + now.differenceFrom(earlier) +
                                       ", so none of its runs would count");
    }

    /// Most runs of a sweep that grows keep their keys, and need not move.
    void leaveInPlace(const Revision& now) {
        std::map<std::string, std::string> instanceBefore;
        for (const Trial& trial : trialsOf(earlier.study, {}))
            instanceBefore[trial.key] = trial.spec.instance;
        for (const Trial& trial : trialsOf(now.study, {})) {
            const auto run = leaving.find(trial.key);
            if (run == leaving.end() || instanceBefore[trial.key] != trial.spec.instance ||
                spare.find(trial, now) != run->second)
                continue;
            spare.erase(run->second);
            leaving.erase(run);
        }
    }

    Revision earlier;
    bool isEdited;
    SpareRuns spare;
    std::map<std::string, std::string> leaving;  ///< Keys, and those that they have among the spare.
    std::vector<std::string> mislabelled;
};

}  // namespace

StoredStudy readStudy(const fs::path& folder, bool withOutcomes) {
    const Database database(folder / kStudyFileName, Database::Access::read);
    database.execute("BEGIN");
    StoredStudy stored{withInstances(studyIn(database, folder), seenFrom(folder))};
    if (withOutcomes) stored.outcomes = outcomesIn(database, folder);
    for (auto& [key, outcome] : stored.outcomes) outcome.spec.data = stored.study.spec.data;
    tellNamesApart(stored.study, stored.outcomes);
    return stored;
}

void requireMayGoOn(const fs::path& folder, const Revision& revision) {
    const Database database(folder / kStudyFileName, Database::Access::read);
    database.execute("BEGIN");
    static_cast<void>(Resumption(database, folder, revision));
}

StudyWriter::StudyWriter(const fs::path& folder, Revision revision)
    : path_(fileInNewFolder(folder)),
      lock_(path_),
      database_(path_, Database::Access::create),
      revision_(std::move(revision)) {
    if (database_.number("SELECT count(*) FROM sqlite_schema") > 0) {
        resume();
    } else {
        copyInstances();
        database_.transact([&] {
            database_.execute(kSchema);
            database_.execute(kSchemaSinceFormat2);
            database_.run("INSERT INTO study (json, first_format) VALUES ('', ?)", kFormatVersion);
            store();
        });
    }
    database_.execute("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
}

void StudyWriter::copyInstances() {
    revision_ = Revision(withInstancesIn(path_.parent_path(), study()), revision_.fingerprints);
}

void StudyWriter::store() const {
    database_.markFormat(kApplicationId, kFormatVersion);
    database_.run("UPDATE study SET json = ?",
                  dumpJson(toJson(withInstances(study(), relativeTo(path_.parent_path())))));
    database_.execute("DELETE FROM instances");
    for (int position = 0; const std::string& fingerprint : revision_.fingerprints)
        database_.run("INSERT INTO instances VALUES (?, ?)", position++, fingerprint);
}

void StudyWriter::resume() {
    const fs::path folder = path_.parent_path();
    Resumption resumption(database_, folder, revision_);
    wasEdited_ = resumption.isEdited;
    copyInstances();
    Json moved = Json::object();
    if (wasEdited_) {
        resumption.leaveInPlace(revision_);
    } else {
        const std::vector<std::string> before = instancesNamedIn(studyIn(database_, folder));
        for (std::size_t at = 0; const std::string& instance : instancesNamedIn(study()))
            moved[before.at(at++)] = relativeTo(folder)(instance);
    }
    // Or the free space of the file would still hold the paths that are replaced.
    database_.execute("PRAGMA secure_delete = ON");
    database_.transact([&] {
        if (isOfFormat1(database_)) database_.execute(kSchemaSinceFormat2);
        if (wasEdited_) database_.execute(kKeepEarlierStudy);
        store();
        database_.run(
            "UPDATE trials SET spec = json_set(spec, '$.instance', moved.value) FROM json_each(?) AS moved "
            "WHERE moved.key = json_extract(spec, '$.instance') AND moved.key != moved.value",
            dumpJson(moved));
        database_.execute("DELETE FROM trials WHERE refusal IS NOT NULL");
        for (const std::string& key : resumption.mislabelled) {
            database_.run("DELETE FROM trials WHERE trial = ?", key);
            database_.run("DELETE FROM curves WHERE trial = ?", key);
        }
        if (!resumption.leaving.empty()) SpareRuns::moveIn(database_, resumption.leaving);
    });
    spare_ = std::move(resumption.spare);
}

bool StudyWriter::reuseFor(const std::vector<Trial>& undone) {
    std::map<std::string, std::string> keys;
    std::map<std::string, std::string> instances;
    const RenameInstance relative = relativeTo(path_.parent_path());
    for (const Trial& trial : undone) {
        const auto found = spare_.find(trial, revision_);
        if (!found) continue;
        spare_.erase(*found);
        keys[*found] = trial.key;
        instances[trial.key] = dumpJson(relative(trial.spec.instance));
    }
    if (keys.empty()) return false;
    database_.transact([&] {
        SpareRuns::moveOut(database_, keys);
        Query rename(database_,
                     "UPDATE trials SET spec = json_set(spec, '$.instance', json(?)) WHERE trial = ?");
        for (const auto& [key, instance] : instances) rename.with(instance, key).step();
    });
    return true;
}

StudyWriter::~StudyWriter() {
    database_.leaveOneFile();
}

void StudyWriter::add(const Outcomes& outcomes) {
    database_.transact([&] {
        Query addTrial(
            database_,
            "INSERT INTO trials (trial, spec, refusal, problem, hardware, cost, length, latency, iterations, "
            "evaluations, seconds, setup_seconds, kernel_seconds, copy_seconds, beside, reached_target, "
            "threads) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
        Query addPoint(database_, "INSERT INTO curves VALUES (?, ?, ?, ?, ?)");
        const RenameInstance relative = relativeTo(path_.parent_path());
        for (const auto& [key, outcome] : outcomes) {
            RunSpec spec = withoutDataText(outcome.spec);  // The study itself has it.
            spec.instance = relative(spec.instance);
            addTrial
                .with(key, specText(spec),
                      outcome.ran() ? std::nullopt : std::optional<std::string_view>(outcome.refusal),
                      outcome.problem, outcome.hardware, outcome.cost, outcome.length, outcome.latency,
                      outcome.iterations, outcome.evaluations, outcome.seconds, outcome.setupSeconds,
                      outcome.kernelSeconds, outcome.copySeconds, outcome.beside,
                      static_cast<int>(outcome.reachedTarget), outcome.threads)
                .step();
            if (outcome.violation > 0) {
                addViolationColumn(database_);
                database_.run("UPDATE trials SET violation = ? WHERE trial = ?", outcome.violation, key);
            }
            for (const CurvePoint& point : outcome.curve)
                addPoint.with(key, point.iteration, point.evaluations, point.seconds, point.best).step();
        }
    });
}

}  // namespace heuriscope
