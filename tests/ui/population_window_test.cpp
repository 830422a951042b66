#include <QPlainTextEdit>
#include <QSlider>
#include <QSpinBox>

#include "tests/support/populations.hpp"
#include "tests/ui/window_fixture.hpp"
#include "ui/plots/convergence_plot.hpp"
#include "ui/support/format.hpp"
#include "ui/watch/populations/landscape_view.hpp"

using namespace heuriscope;
using namespace heuriscope::ui;

class PopulationWindowTest : public WindowFixture {
    Q_OBJECT

    void solveToTheEnd(const RunSpec& spec) {
        const auto before = frame().scene;
        workspace().launch(spec);
        AWAIT(frame().scene != before && phase() == Phase::ended);
    }

    [[nodiscard]] QStringList visibleViews() const {
        QStringList names;
        for (const char* name : {"tour", "landscape", "waiting", "genes", "diversity"}) {
            if (find<Figure>(name)->isVisible()) names << name;
        }
        return names;
    }

    [[nodiscard]] const Landscape* landscape() const { return find<LandscapeView>("landscape")->landscape(); }

private Q_SLOTS:
    void init() {
        openFreshWindow();
        for (const char* panel : {"genes", "diversity"}) showPanel(panel);
    }
    void cleanup() { window_.reset(); }

    void pickingAFunctionSolvesItWithAPopulation() {
        type("time", "20");
        choose("instance", "Rastrigin function");
        AWAIT(isSolving("rastrigin:2"));
        const bool onCpu = frame().snapshot->spec.devices.starts_with("cpu");
        QCOMPARE(frame().snapshot->spec.algorithm, onCpu ? "l-shade" : "de");
        const auto* picker = find<QComboBox>("algorithm");
        QCOMPARE(picker->currentText(), onCpu ? "Automatic: L-SHADE" : "Automatic: Differential evolution");
        QVERIFY(find<QWidget>(onCpu ? "l-shade" : "de")->isVisible());
        QVERIFY(!picker->model()->index(picker->findData("gvns"), 0).flags().testFlag(Qt::ItemIsEnabled));
        QCOMPARE(visibleViews(), QStringList({"landscape", "genes", "diversity"}));
        QTest::keyClick(find<QSlider>("pace"), Qt::Key_End);
        AWAIT(phase() == Phase::ended);
        QCOMPARE(text("gap"), formatError(frame().snapshot->bestCost.error.value()));
        QVERIFY(frame().snapshot->bestCost.error.value() < 1e-8);

        type("dimension", "5");
        choose("shifted", "yes");
        click("apply");
        AWAIT(isSolving("shifted-rastrigin:5"));
        choose("instance", "Ackley function");
        AWAIT(isSolving("shifted-ackley:5"));
        choose("algorithm", "Differential evolution");
        choose("instance", "ring20");
        AWAIT(isSolving("ring20"));
        QCOMPARE(visibleViews(), QStringList({"tour", "genes", "diversity"}));
        QVERIFY(!frame().snapshot->spec.stop.stall);
    }

    void theLandscapeIsASliceThroughTheBestPoint() {
        solveToTheEnd(test::populationSpec("brkga population=40", "rosenbrock:4", 5));
        // It may have turned to other variables by itself.
        find<QSpinBox>("across")->setValue(0);
        find<QSpinBox>("up")->setValue(1);
        find<QSpinBox>("across")->setValue(3);
        find<QSpinBox>("up")->setValue(3);
        std::vector<double> point = frame().snapshot->best.x;
        AWAIT(landscape() != nullptr && landscape()->cut.through[2] == point[2]);
        QVERIFY(landscape()->cut.across == 1 && landscape()->cut.up == 3);
        point[1] = -30 + 30.0 / landscape()->columns;
        point[3] = 30 - 30.0 / landscape()->rows;
        QCOMPARE(landscape()->scores.front(), FunctionProblem("rosenbrock:4").score(point));

        auto* view = find<LandscapeView>("landscape");
        scroll(view, view->rect().center());
        AWAIT(landscape()->cut.x.span() < 30);
        find<QAction>("fit")->trigger();
        AWAIT(landscape()->cut.x.span() == 60);
    }

    void aMistakeInAFormulaIsUnderlinedAndTheRunGoesOn() {
        choose("instance", "Your own formula");
        AWAIT(isSolving("formula:2"));
        const auto running = frame().scene;
        auto* editor = find<QPlainTextEdit>("formula");
        editor->setPlainText("π*");
        editor->moveCursor(QTextCursor::End);
        QTest::keyClicks(editor, "coss(x[0])");
        QCOMPARE(editor->extraSelections().value(0).cursor.selectedText(), "coss");
        QCOMPARE(text("formulaProblem"), "there is no function 'coss'");
        QTest::keyClick(editor, Qt::Key_Return);
        QVERIFY(frame().scene == running && find<QWidget>("banner")->isVisible());

        editor->setPlainText("(x[0] - 1)^2 + x[1]");
        type("bounds", "3:-3");
        QVERIFY(editor->extraSelections().isEmpty());
        VERIFY_CONTAINS(text("formulaProblem"), "x[0] are reversed");
        type("bounds", "-3:3, 2:2");
        QTest::keyClick(editor, Qt::Key_Return);
        AWAIT(frame().scene != running && phase() == Phase::ended);
        QCOMPARE(text("bestCost"), "2");
        answerDialog("save", folder_->filePath("best"));
        QVERIFY(readOwnFile(folder_->filePath("best.csv").toStdString()).ends_with("\n1,2\n"));

        window_->close();
        openWindow();
        workspace().restoreLastRun();
        AWAIT(isSolving("formula:2"));
        QCOMPARE(frame().snapshot->spec.formula, "(x[0] - 1)^2 + x[1]");
    }

    void aFormulaMaximisesOverTheColumnsOfAFile() {
        choose("instance", "Your own formula");
        AWAIT(isSolving("formula:2"));
        const auto running = frame().scene;
        auto* editor = find<QPlainTextEdit>("formula");
        editor->setPlainText("maximise sum(worth*x[i])\nsubject to sum(weight*x[i]) <= 12\ninteger x");
        VERIFY_CONTAINS(text("formulaProblem"), "'worth' is unknown");
        writeFile(folder_->filePath("items.csv").toStdString(), "worth,weight\n7,5\n4,3\n");
        answerDialog("chooseData", folder_->filePath("items.csv"));
        QCOMPARE(text("dataSummary"), "2 rows of worth, weight");
        QVERIFY(editor->extraSelections().isEmpty());
        type("bounds", "0:5");
        QTest::keyClick(editor, Qt::Key_Return);
        AWAIT(frame().scene != running && phase() == Phase::ended);
        QCOMPARE(text("bestCost"), "16");
        const ConvergencePlot plot = plotConvergence(frame(), {});
        QVERIFY(plot.best.back().y() == 16 && plot.y.range.including(16) == plot.y.range);
    }

    void eachIslandHasACurve() {
        solveToTheEnd(test::populationSpec("ga islands=3 exchange=0", "shifted-sphere:6", 40));
        const ConvergencePlot plot = plotConvergence(frame(), {Abscissa::iterations, Ordinate::gap});
        QCOMPARE(plot.islands.size(), 3U);
        for (const PopulationSample::Member& member :
             frame().snapshot->probes.find<PopulationSample>()->members)
            QVERIFY(member.score >= plot.islands[member.island].back().y() * (1 - 1e-6));  // A float.
        QVERIFY(plot.islands[0] != plot.islands[1] &&
                find<QWidget>("ga")->findChild<QWidget*>("islands")->isVisible());
    }

    void everyViewDrawsAndSavesWhateverTheValues() {
        RunSpec latency = test::populationSpec("brkga", "uniform100", 9);
        latency.objective = Objective::mlpPath;
        std::vector specs{latency, test::populationSpec("boa", "schwefel:1", 9),
                          test::populationSpec("de population=4", "sphere:10000", 9)};
        for (const char* formula :
             {"sqrt(x[0] - 9)", "7", "exp(x[0]*140) - exp(x[1]*141)", "log(x[0])*1e-290"}) {
            specs.push_back(
                test::populationSpec("de population=30 islands=2 precision=double", "formula:2", 30));
            specs.back().formula = formula;
        }
        for (const RunSpec& spec : specs) {
            solveToTheEnd(spec);
            if (namesFunction(spec.instance)) AWAIT(landscape() != nullptr);
            QVERIFY(window_->minimumSizeHint().width() <= 1280 && window_->minimumSizeHint().height() <= 700);
            QStringList names = visibleViews();
            names.append("convergence");
            for (const QString& name : names) {
                auto* figure = find<Figure>(qPrintable(name));
                moveMouse(figure, figure->rect().center());
                exportFigure(*figure, folder_->filePath("figure.svg"));
                const std::string svg = readOwnFile(folder_->filePath("figure.svg").toStdString());
                QVERIFY2(
                    !QString::fromStdString(svg).contains(QRegularExpression("[\", ML-](nan|inf)[\", ]")),
                    qPrintable(name));
            }
        }
    }
};

SUITE_WITH(PopulationWindowTest, QApplication)
#include "population_window_test.moc"
