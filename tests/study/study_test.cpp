// Studies of each kind, their files, and the command that runs them.
#include <QThread>
#include <algorithm>

#include "engine/storage/files.hpp"
#include "engine/study/design/proposals.hpp"
#include "engine/study/files/study_json.hpp"
#include "engine/study/report/table_formats.hpp"
#include "engine/study/statistics/statistics.hpp"
#include "engine/study/study_algorithm.hpp"
#include "engine/study/study_folder.hpp"
#include "engine/support/system.hpp"
#include "tests/support/cli_fixture.hpp"
#include "tests/support/effort.hpp"
#include "tests/support/populations.hpp"

using namespace heuriscope;
using namespace heuriscope::test;

class StudyTest : public CliFixture {
    Q_OBJECT

    /// With ' for ".
    static std::string json(std::string text) {
        std::ranges::replace(text, '\'', '"');
        return text;
    }

    static Study studyOf(const std::string& text, const std::string& devices = "cpu:2") {
        Study study = parseStudy(json(text), "s.json");
        settleDevices(study, devices);
        return withAlgorithmChosen(study);
    }

    [[nodiscard]] StudyProgress run(const Study& study) const {
        return runStudy(study, pathOf(QString(QTest::currentTestFunction()) + QTest::currentDataTag()));
    }

    static const Chart& chartOf(const Report& report, const std::string& id) {
        return report.charts.at(std::ranges::find(report.charts, id, &Chart::id) - report.charts.begin());
    }

    static QString said(const Report& report) {
        QString all;
        for (const std::string& sentence : report.conclusions) all += QString::fromStdString(sentence) + ' ';
        return all;
    }

    static void addDeviceRows() {
        QTest::addColumn<QString>("device");
        for (const char* device : {"cpu:2", "cuda:0"}) QTest::newRow(device) << device;
    }

private Q_SLOTS:
    void aSweepsCellsAreTheMediansOfSeparateRuns_data() { addDeviceRows(); }
    void aSweepsCellsAreTheMediansOfSeparateRuns() {
        QFETCH(const QString, device);
        if (device == "cuda:0" && surveyGpus().gpus.empty()) QSKIP("there is no GPU");
        const Report report = run(studyOf("{'spec': {'instance': 'sphere:4', 'algorithm': 'brkga', 'stop': "
                                          "{'iterations': 30}}, 'seeds': 9,"
                                          "'vary': [{'name': 'population', 'values': [10, 200]}, {'name': "
                                          "'bias', 'values': [0.6, 0.8]}]}",
                                          device.toStdString()))
                                  .report;
        RunSpec spec = populationSpec("brkga population=200 bias=0.6", "sphere:4", 30);
        std::vector<double> errors;
        for (spec.seed = 1; spec.seed <= 9; ++spec.seed)
            errors.push_back(*solve(spec, loadProblem(spec)).bestCost.error);
        QCOMPARE(chartOf(report, "heat").series[0].points[1].y, median(errors));
        QCOMPARE(chartOf(report, "boxes").series[0].points[1].high, std::ranges::max(errors));
        QCOMPARE(report.shareDone, 1.0);
        VERIFY_CONTAINS(said(report), "no winner is named among them all");
        VERIFY_CONTAINS(said(report), "By cost, “population 200");
    }

    void oneTourCostsTheSameWhicheverWayItWasSummed() {
        std::string circle = "x,y\n";
        for (int city = 0; city < 12; ++city)
            circle +=
                std::to_string(std::cos(city * 0.51)) + "," + std::to_string(std::sin(city * 0.51)) + "\n";
        writeFile(pathOf("circle.csv"), circle);
        Study study = studyOf(
            "{'spec': {'instance': 'ring20', 'parameters': {'start': 'random'}, 'stop': "
            "{'iterations': 50}}, 'seeds': 12}");
        study.spec.instance = pathOf("circle.csv");
        const Outcomes outcomes = run(study).outcomes;
        QCOMPARE(outcomes.size(), 12U);
        for (const auto& [key, outcome] : outcomes) QVERIFY(outcome.cost == outcomes.begin()->second.cost);
    }

    void runsThatMissTheTargetStayInTheCount() {
        const Report report = run(studyOf("{'spec': {'instance': 'sphere:2', 'stop': {'target': 1e-6}}, "
                                          "'seeds': 6, 'measures': ['evaluations'],"
                                          "'vary': [{'name': 'iterations', 'values': [1, 3000]}]}"))
                                  .report;
        const auto& curves = chartOf(report, "time-to-target").series;
        QVERIFY(curves[0].name.ends_with("(0 of 6)") && curves[1].points.back().y == 100);
        VERIFY_CONTAINS(said(report), "iterations 3000 ranks best");
    }

    void everySetUpRunsWithTheValuesThatItNames() {
        const std::string opening =
            "{'spec': {'instance': 'sphere:5', 'algorithm': 'de', 'parameters': {'population': 1000, 'f': "
            "0.7}}, "
            "'seeds': 1, 'vary': [{'name': 'algorithm', 'values': ['de', 'ga']}";
        const auto populations = [](const Study& study) {
            std::string all;
            for (const Trial& trial : trialsOf(study, {}))
                all += toText(findAlgorithm(trial.spec.algorithm)
                                  .complete(trial.spec.parameters)
                                  .all()
                                  .at("population")) +
                       " ";
            return all;
        };
        QCOMPARE(populations(studyOf(opening + ", {'name': 'population', 'values': [500, 1000]}]}")),
                 "500 500 1000 1000 ");
        QCOMPARE(populations(studyOf(opening + "]}")), "1000 1000 ");
        // A form's defaults are nobody's choice.
        RunSpec form = studyOf(opening + "]}").spec;
        form.parameters = findAlgorithm("de").complete({});
        Study proposed = proposeStudy(StudyKind::sweep, form);
        proposed.seeds = 1;
        proposed.factors = {Factor::of("algorithm", {"de", "ga"})};
        QCOMPARE(populations(proposed), "1000 100 ");
    }

    /// Invented costs, in five runs each: 1 and no more values; 1 to 3; and 1 to 5.
    void autoComesToOneAlgorithmForAllRuns() {
        const auto named = [](const std::string& rest) {
            return studyOf("{'spec': {'instance': 'uniform1000', 'stop': {'iterations': 1}}, " + rest + "}")
                .algorithmsNamed();
        };
        const std::vector<std::string> general{"annealed-ils"};
        const std::string best = named("'seeds': 1").front();
        QCOMPARE(findAlgorithm(best).problems.name, kSymmetricTsp.name);
        QCOMPARE(named("'vary': [{'name': 'objective', 'values': ['tsp', 'mlp-tour']}]"), general);
        QCOMPARE(named("'vary': [{'name': 'kick', 'values': [10, 1]}]"), general);
        QCOMPARE(named("'kind': 'tuning', 'vary': [{'name': 'temperature'}]"), general);
        QCOMPARE(named("'vary': [{'name': 'algorithm', 'values': ['gvns', 'auto']}]"),
                 std::vector<std::string>({best, "gvns", best}));
        VERIFY_CONTAINS(refusal([&] {
                            named("'vary': [{'name': 'cull', 'values': [1]}, {'name': 'f', 'values': [1]}]");
                        }),
                        "no algorithm has all of the parameters 'cull', 'f'");
    }

    void runsWithNoValueCountAsWorst() {
        const Study study = studyOf(
            "{'spec': {'instance': 'sphere:2', 'stop': {'iterations': 1}}, 'seeds': 5,"
            "'vary': [{'name': 'population', 'values': [4, 5, 6]}]}");
        Outcomes outcomes;
        for (const Trial& trial : trialsOf(study, {})) {
            Outcome& outcome = outcomes.emplace(trial.key, Outcome{trial.spec}).first->second;
            if (std::cmp_greater(trial.spec.seed, 2 * trial.spec.parameters.getInt("population") - 7))
                continue;
            outcome.cost = static_cast<double>(trial.spec.seed);
            outcome.curve = {{1, 10, 0.1, outcome.cost}};
        }
        const Report report = reportOn(study, outcomes);
        QCOMPARE(
            toCsv(report.tables.front()),
            json("'instance','set-up','runs','no value of cost','median cost','mean cost','hardware'\n"
                 "'','population 4',5,4,,,''\n'','population 5',5,2,3,,''\n'','population 6',5,0,3,3,''\n"));
        const Chart& boxes = chartOf(report, "boxes");
        QCOMPARE(boxes.x.categories.front(), "population 4 (no value in 4 of 5)");
        QCOMPARE(boxes.series[0].points.size(), 2U);
        QCOMPARE(boxes.series[0].points[0].high, HUGE_VAL);
        QCOMPARE(chartOf(report, "response").series[0].points.size(), 2U);
        const auto& curves = chartOf(report, "convergence").series;
        QVERIFY(curves[0].points.empty() && curves[1].points.back().y == 3);
        QCOMPARE(chartOf(report, "time-to-target").series[0].name, "population 4 (1 of 5)");
        VERIFY_CONTAINS(said(report), "6 of 15 runs ended with no value");
    }

    void nothingRanksBestWhereNothingHasAValue() {
        for (const std::string kind : {"sweep", "tuning"}) {
            const Report report =
                runStudy(
                    studyOf(
                        "{'kind': '" + kind +
                        "', 'spec': {'instance': 'formula:2', 'formula': 'sqrt(x[0]-2)', 'bounds': '-1:1', "
                        "'stop': {'iterations': 2}}, 'seeds': 2, 'vary': [{'name': 'population', 'values': "
                        "[4, 5]}]}"),
                    pathOf(QString::fromStdString(kind)))
                    .report;
            VERIFY_CONTAINS(said(report), "ended with no value");
            QVERIFY(!said(report).contains("ranks best") && !said(report).contains("won"));
        }
    }

    void aConstructionsTimeIncludesBuildingItsTour() {
        const StudyProgress done =
            run(studyOf("{'spec': {'instance': 'uniform100', 'algorithm': 'christofides'}, 'seeds': 1,"
                        "'vary': [{'name': 'matching', 'values': ['minimum', 'greedy']}]}"));
        QCOMPARE(done.outcomes.size(), 2U);
        for (const auto& [key, outcome] : done.outcomes)
            QVERIFY(outcome.setupSeconds == 0 && outcome.curve.front().seconds > 0 &&
                    outcome.curve.back().seconds <= outcome.seconds * 1.001);
    }

    void speedupsTimeEqualWork_data() { addDeviceRows(); }
    void speedupsTimeEqualWork() {
        QFETCH(const QString, device);
        if (device == "cuda:0" && surveyGpus().gpus.empty()) QSKIP("there is no GPU");
        const StudyProgress done =
            run(studyOf("{'kind': 'speedup', 'spec': {'instance': 'uniform100', 'objective': 'mlp-tour', "
                        "'stop': {'time': 0.01}},"
                        "'seeds': 2, 'vary': [{'name': 'searches', 'values': [2, 8]}]}",
                        device.toStdString()));
        const Outcome& baseline = done.outcomes.at("size 2 x 1, on cpu:1, run 2");
        const Outcome& other = done.outcomes.at("size 2 x 1, on " + device.toStdString() + ", run 2");
        QVERIFY(baseline.evaluations > 0 && baseline.evaluations == other.evaluations &&
                baseline.cost == other.cost);
        QCOMPARE(done.report.shareDone, 1.0);
        for (const char* id :
             {"speedup", "time", "efficiency", "strong-scaling", "weak-scaling", "breakdown"})
            QVERIFY(chartOf(done.report, id).caption.find(processorName()) != std::string::npos);
    }

    /// Invented times: an iteration takes a core n µs, and the GPU 100 µs at any size.
    void theSizeBelowWhichTheGpuLosesIsMarked() {
        Study study =
            parseStudy(json("{'kind': 'speedup', 'spec': {'instance': 'sphere:4', 'algorithm': 'de'}, "
                            "'seeds': 3, "
                            "'gpus': ['cuda:0'], 'cores': 1,"
                            "'vary': [{'name': 'population', 'values': [10, 40, 1000]}]}"),
                       "s.json");
        Outcomes outcomes;
        for (std::size_t before = 1; before != outcomes.size();) {
            before = outcomes.size();
            for (const Trial& trial : trialsOf(study, outcomes)) {
                const double each = trial.spec.devices == "cuda:0"
                                        ? 100
                                        : std::stod(toText(trial.spec.parameters.all().at("population")));
                outcomes.emplace(trial.key,
                                 Outcome{.spec = trial.spec, .iterations = 1000, .seconds = each / 1000});
            }
        }
        const Report report = reportOn(study, outcomes);
        QCOMPARE(chartOf(report, "speedup").mark->x, 100.0);
        QCOMPARE(chartOf(report, "speedup").series[0].points[2].y, 10.0);
        VERIFY_CONTAINS(said(report), "The GPU loses to 1 core below population 100");
    }

    void tuningFindsWhatIsPlainlyBetterAndKeepsDefaultsThatAreBest() {
        const auto tuned = [this](const std::string& values) {
            return runStudy(studyOf("{'kind': 'tuning', 'budget': 600, 'spec': {'instance': 'sphere:8', "
                                    "'parameters': {'population': 30}, 'stop': {'iterations': 20}},"
                                    "'vary': [{'name': 'population', 'values': " +
                                    values + "}]}"),
                            pathOf(QString::fromStdString(values)))
                .report;
        };
        Study study = studyOf(
            "{'kind': 'tuning', 'budget': 600, 'spec': {'instance': 'sphere:8', 'parameters': {'f': 1.9}, "
            "'stop': {'iterations': 60}},"
            "'vary': [{'name': 'f', 'values': [0.4, 1.5, 2]}]}");
        const Report better = run(study).report;
        VERIFY_CONTAINS(said(better), "On 10 fresh seeds it beats the defaults");
        QCOMPARE(toText(better.winner.value().all().at("f")), "0.4");
        QVERIFY(!tuned("[4]").winner);
    }

    void aKilledStudyGoesOnWithoutRepeatingARun() {
        writeFile(pathOf("s.json"), json("{'spec': {'instance': 'ring20', 'stop': {'time': 0.02}}, 'seeds': "
                                         "30, 'vary': [{'name': 'kick', 'values': [3, 5]}]}"));
        const QString command = "study s.json --out killed --devices cpu:1";
        QProcess process;
        start(process, command);
        std::size_t seen = 0;
        for (int waited = 0; waited < 4000 && seen < 5; ++waited, QThread::msleep(5))
            refusal([&] { seen = readStudy(pathOf("killed")).outcomes.size(); });
        process.kill();
        process.waitForFinished();
        const Outcomes before = readStudy(pathOf("killed")).outcomes;
        QVERIFY(before.size() >= 5 && before.size() < 60);
        QCOMPARE(cli(command).status, 0);
        const Outcomes after = readStudy(pathOf("killed")).outcomes;
        QCOMPARE(after.size(), 60U);
        // A repeated run would not take the same time to the nanosecond.
        for (const auto& [key, outcome] : before) QVERIFY(after.at(key).seconds == outcome.seconds);
        for (const char* name : {"report.md", "runs.csv", "boxes.csv", "summary.tex"})
            QVERIFY(!readFile(pathOf("killed") + "/" + name).empty());
        QCOMPARE(cli("study killed/study.json --out killed").status, 0);
        const Reply other = cli("study ga-mutation --out killed");
        QCOMPARE(other.status, 2);
        VERIFY_CONTAINS(other.errors, "holds another study");
    }

    void aFileOfFormat1Opens() {
        const StoredStudy stored = readStudy(HEURISCOPE_FIXTURES "/v1-study");
        QCOMPARE(stored.outcomes.size(), 4U);
        for (const auto& [key, outcome] : stored.outcomes)
            QCOMPARE(outcome.cost, solve(outcome.spec, loadProblem(outcome.spec)).bestCost.real);
        QCOMPARE(reportOn(stored.study, stored.outcomes).shareDone, 1.0);
    }

    void aWrongFileIsRefusedWithItsCause_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cause");
        const QString spec = "{'spec': {'instance': 'ring20'}, ";
        QTest::newRow("syntax") << "{\n'seeds': 3,\n}"
                                << "s.json:3: it is not JSON";
        QTest::newRow("empty") << ""
                               << "s.json:1: it is not JSON";
        QTest::newRow("key") << spec + "'seed': 3}"
                             << "unknown key";
        QTest::newRow("type") << spec + "'seeds': 'many'}"
                              << "s.json: seeds must be a whole number, not the text";
        QTest::newRow("quoted") << "{'spec': {'instance': 'ring20', 'stop': {'iterations': '10'}}}"
                                << "s.json: spec.stop.iterations must be a whole number, not the text";
        QTest::newRow("overflow") << "{\n'budget': 1e999\n}"
                                  << "s.json:2: it is not JSON: number overflow";
        QTest::newRow("no spec") << "{}"
                                 << "s.json: the key 'spec' is missing";
        QTest::newRow("list") << "[1]"
                              << "s.json: it must be an object, not a list";
        QTest::newRow("no name") << spec + "'vary': [{'values': [1]}]}"
                                 << "vary[0].name is missing";
        QTest::newRow("level") << spec + "'vary': [{'name': 'kick', 'values': [3, true]}]}"
                               << "vary[0].values[1] must be a number, or text in quotes, not true";
        QTest::newRow("half a seed") << spec + "'seeds': 2.5}"
                                     << "seeds must be a whole number";
        QTest::newRow("parameter") << spec + "'vary': [{'name': 'kik', 'values': [1]}]}"
                                   << "kik";
        QTest::newRow("twice") << spec + "'vary': [{'name': 'kick', 'values': [4, 4]}]}"
                               << "twice";
        QTest::newRow("newer") << spec + "'version': 2}"
                               << "newer";
        for (const char* number : {"6e98", "2.5", "18446744073709551615"})
            QTest::newRow(number) << QString("{'spec': {'instance': 'ring20', 'sync': %1}}").arg(number)
                                  << "spec.sync must be a whole number from";
        QTest::newRow("nesting") << QString(100'000, '[') << "too deeply";
    }
    void aWrongFileIsRefusedWithItsCause() {
        QFETCH(const QString, text);
        QFETCH(const QString, cause);
        VERIFY_CONTAINS(refusal([&] { parseStudy(json(text.toStdString()), "s.json"); }), cause);
    }

    void everyLessonSurvivesItsOwnFileAndItsFirstRunsWork() {
        QCOMPARE(cli("list studies --json").json()["studies"].size(), lessons().size());
        for (Lesson lesson : lessons(true)) {
            QVERIFY(toJson(parseStudy(studyText(lesson.study), lesson.name)) == toJson(lesson.study));
            settleDevices(lesson.study, "cpu:2");
            lesson.study.seeds = 1;
            lesson.study.spec.stop.iterations = 2;
            const StudyProgress done = runStudy(lesson.study, pathOf(QString::fromStdString(lesson.name)));
            QVERIFY2(!said(done.report).contains("refused") && !done.report.charts.empty(),
                     qPrintable(said(done.report)));
        }
    }

    /// After a change to a lesson or its results, delete its file and run tools/measure_lessons.sh on a GPU.
    void shippedResultsAreWholeAndStillThoseOfTheirLessons() {
        for (const Lesson& lesson : lessons()) {
            const QString name = QString::fromStdString(lesson.name);
            const QString file =
                HEURISCOPE_FIXTURES "/../../../resources/lessons/measured/" + name + ".hsstudy";
            QVERIFY(QDir(folder_.path()).mkdir(name + "-shipped"));
            QVERIFY(QFile::copy(file, folder_.filePath(name + "-shipped/" + kStudyFileName)));
            StoredStudy stored = readStudy(pathOf(name + "-shipped"));
            QCOMPARE(reportOn(stored.study, stored.outcomes).shareDone, 1.0);
            stored.study.spec.devices = lesson.study.spec.devices;
            QCOMPARE(studyText(stored.study), studyText(lesson.study));
            if (kSanitized) continue;
            const Outcome& first = stored.outcomes.begin()->second;
            RunSpec spec = first.spec;
            spec.devices = "cpu";
            const Snapshot again = solve(spec, loadProblem(spec));
            QCOMPARE(again.bestCost.error.value_or(again.bestCost.real), first.cost);
        }
    }

    void everyProposalIsAStudyThatCanRun() {
        for (const Algorithm& algorithm : algorithms()) {
            RunSpec spec = specFor(algorithm.name, "cpu", {});
            spec.instance = algorithm.evolvesPopulation ? "sphere:3" : "ring20";
            spec.parameters = algorithm.complete({});
            for (const auto& [name, kind] : kStudyKindNames) {
                Study study = proposeStudy(kind, spec);
                for (const std::string& variable : variablesOf(kind, spec)) {
                    study.factors = {
                        factorFor(variable, proposeValues(kind, spec, variable, loadProblem(spec)))};
                    QCOMPARE(refusal([&] { validate(study); }), "");
                }
            }
        }
    }
};

SUITE(StudyTest)
#include "study_test.moc"
