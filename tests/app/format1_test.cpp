// Run files that the first release wrote.
#include "engine/storage/runs/run_file.hpp"
#include "tests/support/cli_fixture.hpp"

using namespace heuriscope;
using namespace heuriscope::test;

class Format1Test : public CliFixture {
    Q_OBJECT

private Q_SLOTS:
    void eachShowsWholeAndGoesOn_data() {
        QTest::addColumn<QString>("cost");
        QTest::addColumn<bool>("changed");
        QTest::addRow("annealed-ils") << "59470" << false;
        QTest::addRow("gvns") << "65730" << false;
        QTest::addRow("brkga") << "19759" << false;
        QTest::addRow("de") << "10.6255211758" << false;
        QTest::addRow("boa") << "2203.93579534" << false;
        QTest::addRow("repeated-addresses") << "310.287653361" << true;
        QTest::addRow("missing-road") << "322.97" << true;
    }
    void eachShowsWholeAndGoesOn() {
        QFETCH(const QString, cost);
        QFETCH(const bool, changed);
        const QString name = QTest::currentDataTag() + QString(".hsrun");
        QVERIFY(QFile::copy(HEURISCOPE_FIXTURES "/format1/" + name, folder_.filePath(name)));
        auto file = std::make_unique<RunFile>(pathOf(name));
        const Problem problem = file->problem();
        const Snapshot latest = file->latest(problem).value();
        QCOMPARE(QString::fromStdString(latest.bestCost.text()), cost);
        QCOMPARE(latest.curve.points().back().iteration, latest.iterations);
        for (const Moment& moment : file->moments())
            QVERIFY(file->frame(problem, moment.iteration, latest).bestCost.real >= latest.bestCost.real);
        file.reset();

        const Reply reply = cli("resume " + name + " --iterations 60 --json");
        QVERIFY2(reply.status == 0 && reply.errors.contains("has changed") == changed,
                 qPrintable(reply.errors));
        RunSpec spec = latest.spec;
        spec.stop = {{}, 60, {}, {}};
        QVERIFY(reply.json().at("cost") <= latest.bestCost.real);
        if (!changed) QCOMPARE(reply.json().at("cost").get<double>(), solve(spec, problem).bestCost.real);
    }

    void aFormulaWithModGoesOnFromItsBestPoint() {
        QVERIFY(QFile::copy(HEURISCOPE_FIXTURES "/format1/ga-formula.hsrun", folder_.filePath("mod.hsrun")));
        const Reply reply = cli("resume mod.hsrun --iterations 60 --json");
        VERIFY_CONTAINS(reply.errors, "goes on from its best point");
        QVERIFY(reply.json().at("cost") >= 0);
    }
};

SUITE(Format1Test)
#include "format1_test.moc"
