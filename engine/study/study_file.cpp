#include "engine/study/study_file.hpp"

namespace heuriscope {
namespace {

namespace fs = std::filesystem;

/// "HSST".
constexpr int kApplicationId = 0x48535354;
/// Files of every lower one must go on opening: tests/run/fixtures has them.
constexpr int kFormatVersion = 1;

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

fs::path fileInNewFolder(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) throw InputError(printable(folder.string()) + ": cannot make this folder: " + error.message());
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
        return {specFromJson(parseJson(row.text(1))),
                printable(row.text(2)),
                printable(row.text(3)),
                printable(row.text(4)),
                row.real(5),
                row.real(6),
                row.real(7),
                row.whole(8),
                row.whole(9),
                row.real(10),
                row.real(11),
                row.real(12),
                row.real(13),
                static_cast<int>(std::max<std::int64_t>(row.whole(14), 1)),
                row.whole(15) != 0};
    } catch (const InputError& error) {
        database.fail(error.what());
    }
}

}  // namespace

StoredStudy readStudy(const fs::path& folder, bool withOutcomes) {
    const fs::path path = folder / kStudyFileName;
    const Database database(path, Database::Access::read);
    database.execute("BEGIN");
    StoredStudy stored{parseStudy(storedJson(database), path.string())};
    if (!withOutcomes) return stored;
    for (Query row(database, "SELECT * FROM trials"); row.step();)
        stored.outcomes.emplace(row.text(0), outcomeIn(row, database));
    for (Query row(database, "SELECT * FROM curves ORDER BY trial, iteration"); row.step();) {
        const auto outcome = stored.outcomes.find(row.text(0));
        if (outcome == stored.outcomes.end() || !std::isfinite(row.real(3) + row.real(4)))
            database.fail(Damaged("a curve").what());
        outcome->second.curve.push_back({row.whole(1), row.whole(2), row.real(3), row.real(4)});
    }
    return stored;
}

StudyWriter::StudyWriter(const fs::path& folder, const Study& study)
    : path_(fileInNewFolder(folder)), lock_(path_), database_(path_, Database::Access::create) {
    const std::string json = dumpJson(toJson(study));
    if (database_.number("SELECT count(*) FROM sqlite_schema") == 0) {
        database_.transact([&] {
            database_.execute(kSchema);
            database_.markFormat(kApplicationId, kFormatVersion);
            database_.run("INSERT INTO study (json) VALUES (?)", json);
        });
    }
    if (toJson(parseStudy(storedJson(database_), path_.string())) != toJson(parseStudy(json, path_.string())))
        database_.fail("it holds another study, or this one on other devices; choose another folder");
    database_.execute("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
}

StudyWriter::~StudyWriter() {
    database_.leaveOneFile();
}

void StudyWriter::add(const Outcomes& outcomes) {
    database_.transact([&] {
        Query addTrial(database_,
                       "INSERT INTO trials VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
        Query addPoint(database_, "INSERT INTO curves VALUES (?, ?, ?, ?, ?)");
        for (const auto& [key, outcome] : outcomes) {
            addTrial
                .with(key, dumpJson(toJson(outcome.spec)),
                      outcome.ran() ? std::nullopt : std::optional<std::string_view>(outcome.refusal),
                      outcome.problem, outcome.hardware, outcome.cost, outcome.length, outcome.latency,
                      outcome.iterations, outcome.evaluations, outcome.seconds, outcome.setupSeconds,
                      outcome.kernelSeconds, outcome.copySeconds, outcome.beside,
                      static_cast<int>(outcome.reachedTarget))
                .step();
            for (const CurvePoint& point : outcome.curve)
                addPoint.with(key, point.iteration, point.evaluations, point.seconds, point.best).step();
        }
    });
}

}  // namespace heuriscope
