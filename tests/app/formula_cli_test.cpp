// What users see of maximising, integers, constraints and data: in results, run files, studies and `serve`.
#include <filesystem>

#include "engine/storage/files.hpp"
#include "tests/support/cli_fixture.hpp"

using namespace heuriscope;
using namespace heuriscope::test;

class FormulaCliTest : public CliFixture {
    Q_OBJECT

    static constexpr const char* kFit =
        "solve formula:1 --formula \"sum((y - x*t)^2)\" --bounds 0:9 --algorithm de --set population=20 "
        "--devices cpu:1 --json ";

    void writeData(const char* lastRow = "3;6,5") const {
        writeFile(pathOf("data.csv"), std::string("\xEF\xBB\xBFt;y\r\n1;2,5\r\n2;4\r\n") + lastRow);
    }

    [[nodiscard]] QString textOf(const QString& name) const {
        return QString::fromStdString(readOwnFile(pathOf(name)));
    }

    [[nodiscard]] Reply study(const QString& name, Json spec) const {
        spec.update(
            {{"instance", "formula:2"}, {"algorithm", "de"}, {"devices", "cpu:1"}, {"bounds", "-5:5"}});
        const Json sizes{{"name", "population"}, {"values", {4, 60}}};
        spec["stop"] = {{"evaluations", 3000}};
        writeFile(pathOf(name + ".json"), dumpJson({{"spec", spec}, {"vary", {sizes}}, {"seeds", 7}}));
        return cli("study " + name + ".json --out " + name);
    }

private Q_SLOTS:
    void integersAreReportedAsIntegers() {
        const Reply reply =
            cli("solve formula:3 --formula \"maximise x*y - z subject to x + y <= 7.5, x > y integer x, y\" "
                "--bounds 0:9,0:9,0.5:0.5 --target 11.5 --iterations 999 --devices cpu:1 --json");
        QCOMPARE(reply.status, 0);
        VERIFY_CONTAINS(reply.out, "\"x\":[4,3,0.5]");
        const Json result = reply.json();
        QVERIFY(result["cost"] == 11.5 && result["feasible"] == true && result["stop_reason"] == "target");
    }

    void aViolationIsReported() {
        const Reply reply =
            cli("solve formula:1 --formula \"x subject to x <= 9, x >= 3\" --bounds 0:1 "
                "--algorithm de --iterations 200 --devices cpu:1");
        QCOMPARE(reply.status, 2);
        VERIFY_CONTAINS(reply.out, "feasible   no: the violation is 2\nviolated   x >= 3, by 2\n");
        VERIFY_CONTAINS(reply.errors, "no feasible point");
    }

    void aRunFileCarriesItsData() {
        writeData();
        const Reply unbroken = cli(QString(kFit) + "--data data.csv --iterations 80");
        QVERIFY(std::abs(unbroken.json()["x"][0].get<double>() - 30.0 / 14) < 1e-6);
        QVERIFY(unbroken.json()["spec"]["data"] == "data.csv");
        writeFile(pathOf("result.json"), unbroken.out.toStdString());
        QCOMPARE(outcome(cli("solve result.json --json").json()), outcome(unbroken.json()));
        QCOMPARE(cli(QString(kFit) + "--data data.csv --iterations 5 --record fit.hsrun").status, 0);

        writeData("3;7");
        VERIFY_CONTAINS(cli("solve result.json").errors, "the numbers in data.csv have changed");
        std::filesystem::remove(pathOf("data.csv"));
        QCOMPARE(outcome(cli("resume fit.hsrun --iterations 80 --json").json()), outcome(unbroken.json()));
        QCOMPARE(outcome(cli(QString(kFit) + "--data fit.hsrun --iterations 80").json()),
                 outcome(unbroken.json()));
        VERIFY_CONTAINS(cli(QString(kFit) + "--data data.csv").errors, "data.csv");
    }

    void anEngineIsSentTheData() {
        QProcess server;
        start(server, "serve");
        server.write(
            R"json({"command":"start","protocol":1,"spec":{"instance":"formula:1","formula":"sum(t) + x",)json"
            R"json("bounds":"1:1","data":{"file":"absent.csv","text":"t\n40\n2\n"},"devices":"cpu:1",)json"
            R"json("algorithm":"de","stop":{"iterations":1}}})json"
            "\n");
        QString said;
        while (!said.contains("\"cost\":43") && !said.contains("absent.csv:") &&
               server.waitForReadyRead(20'000))
            said += server.readAllStandardOutput();
        server.closeWriteChannel();
        finish(server);
        VERIFY_CONTAINS(said, "\"cost\":43");
    }

    void aStudyThatMaximisesMirrorsOneThatMinimises() {
        writeData();
        const std::string errors = "sum((y - x[0]*t - x[1])^2)";
        const Reply least = study("least", {{"formula", errors}, {"data", "data.csv"}});
        const Reply most = study("most", {{"formula", "maximise -" + errors}, {"data", "data.csv"}});
        QVERIFY2(least.status == 0 && most.status == 0, qPrintable(least.errors + most.errors));
        QCOMPARE(textOf("most/tests-cost.csv"), textOf("least/tests-cost.csv"));
        VERIFY_CONTAINS(most.out, "population 60 ranks best");
        // The least sum of squares is 1/6.
        for (const QString file :
             {"summary.csv", "runs.csv", "boxes.csv", "convergence.csv", "response.csv"}) {
            VERIFY_CONTAINS(textOf("least/" + file), ",0.1666");
            VERIFY_CONTAINS(textOf("most/" + file), ",-0.1666");
            QVERIFY2(!textOf("most/" + file).contains(",0.1666"), qPrintable(file));
        }
        VERIFY_CONTAINS(textOf("most/comparison.csv"), ",-1.66667e-01");

        writeData("3;7");
        VERIFY_CONTAINS(cli("study most.json --out most").errors, "with other data");
        std::filesystem::remove(pathOf("data.csv"));
        QCOMPARE(cli("study most/study.json --out again").status, 0);
        QCOMPARE(textOf("again/summary.csv"), textOf("most/summary.csv"));
    }

    void aStudyReportsItsInfeasibleRuns() {
        for (int pass = 0; pass < 2; ++pass) {
            VERIFY_CONTAINS(study("none", {{"formula", "x subject to x >= 7"}}).out,
                            "14 of 14 runs found no feasible point");
            VERIFY_CONTAINS(textOf("none/runs.csv"), "violation");
        }
    }
};

SUITE(FormulaCliTest)
#include "formula_cli_test.moc"
