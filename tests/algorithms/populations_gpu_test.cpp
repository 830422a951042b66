#include "tests/support/formulas.hpp"

using namespace heuriscope;
using namespace heuriscope::test;

class PopulationsGpuTest : public QObject {
    Q_OBJECT

    /// The outcome includes the last population, gene for gene.
    static void compareWithCpu(RunSpec spec, const Problem& problem, int sliceIterations = 1'000'000) {
        spec.devices = "cpu:4";
        const QString expected = outcome(solve(spec, problem));
        spec.devices = "cuda";
        const QString found = outcome(solve(spec, problem, sliceIterations));
        QVERIFY2(found == expected,
                 qPrintable(QString::fromStdString(spec.algorithm + " on " + problem->name()) + "\nGPU " +
                            found.left(150) + "\nCPU " + expected.left(150)));
    }

    static void compareWithCpu(const std::string& setUp, const std::string& instance, int generations) {
        const RunSpec spec = populationSpec(setUp, instance, generations);
        compareWithCpu(spec, loadProblem(spec));
    }

private Q_SLOTS:
    void initTestCase() {
        if (surveyGpus().gpus.empty()) QSKIP(("there is no GPU: " + surveyGpus().whyNone).c_str());
    }

    void optionsEqualTheCpus_data() { addSetUpRows(); }
    void optionsEqualTheCpus() {
        QFETCH(QString, setUp);
        compareWithCpu(setUp.toStdString(), "shifted-griewank:33", 40);
        const RunSpec stepped = populationSpec(setUp.toStdString(), "schwefel:3", 12);
        compareWithCpu(stepped, loadProblem(stepped), 1);
        compareWithCpu(populationSpec(setUp.toStdString(), "", 20),
                       randomProblem(Kind::wholePlane, 34, Objective::mlpPath));
    }

    void functionsEqualTheCpusAtAwkwardSizes() {
        for (const TestFunctionFacts& facts : testFunctions()) {
            for (const int dimension : {1, 7, 33, 129, 1025, 10'000}) {
                for (const char* setUp :
                     {"de population=37 precision=float", "brkga population=37 precision=double"})
                    compareWithCpu(setUp, FunctionName{&facts, dimension, true}.text(), 8);
            }
        }
    }

    void largePopulationsEqualTheCpus() {
        // Past shared memory for the costs, past counting and residence, and past a block for each island.
        for (const std::string algorithm : {"brkga", "de", "boa", "ga", "pso", "l-shade"}) {
            for (const char* size : {" population=7001", " population=8193 islands=2 exchange=3 reset=2",
                                     " population=300 islands=1024 exchange=3"})
                compareWithCpu(algorithm + size, "rastrigin:5", 7);
        }
        compareWithCpu("brkga population=1000000", "sphere:2", 3);
    }

    void formulasEqualTheCpus() {
        for (const char* setUp :
             {"brkga population=300", "de population=300 strategy=best precision=float",
              "boa population=9 c=1", "ga population=9000 precision=double", "pso population=300", "l-shade"})
            compareWithCpu(setUp, "formula:6", 30);
        RunSpec spec = populationSpec("de population=50 precision=double", "formula:200", 20);
        spec.formula = "sum(sum(j = 0..i, x[j])^2) / prod(1 + abs(x[i+1] - x[i])/99) + max(x[0], x[7])";
        spec.formula += " + mod(x[1], 3) + mod(x[2], -2)";
        compareWithCpu(spec, loadProblem(spec));
    }

    void constraintsIntegersAndDataEqualTheCpus() {
        const auto compare = [](const std::string& setUp, const PosedFormula& posed) {
            const RunSpec spec = formulaSpec(setUp, posed, 25);
            compareWithCpu(spec, loadProblem(spec));
        };
        for (const char* setUp :
             {"brkga", "de", "boa", "ga population=9000", "pso", "l-shade", "sa", "cma-es"})
            compare(setUp, mixedIntegers());
        compare("de population=50", g06());
        compare("de population=50",
                {3, "sum(if(0 < x[i] <= 2 or not y < z, x[i], -x[i])) integer x[1]", "-5:5"});
        compare("de population=50", NoisyLine(10'000).posed);
        compare("brkga population=20000 precision=float", NoisyLine(301).posed);
    }

    void routesEqualTheCpus_data() { addProblemRows(); }
    void routesEqualTheCpus() {
        for (const int size : {4, 7, 130}) {
            for (const char* setUp : {"brkga population=20", "de population=6 local-search=on"})
                compareWithCpu(populationSpec(setUp, "", 3), problemOfRow(size));
        }
    }

    void largeRoutesEqualTheCpus() {
        // 6,001 keys do not fit shared memory, and 1,500 individuals make blocks use their memory again.
        compareWithCpu(populationSpec("ga population=7", "", 5),
                       randomProblem(Kind::wholePlane, 6002, Objective::tsp));
        compareWithCpu(populationSpec("brkga population=1500", "", 5),
                       randomProblem(Kind::wholePlane, 1026, Objective::tsp));
        compareWithCpu(populationSpec("brkga population=1500 local-search=on", "", 4),
                       randomProblem(Kind::wholePlane, 30, Objective::mlpTour));
    }

    void aTargetEndsAtTheSameGeneration() {
        RunSpec spec = populationSpec("de population=200 islands=3", "shifted-griewank:4", 5000);
        spec.stop.target = -179.99;
        compareWithCpu(spec, loadProblem(spec));
    }

    void tooLargeAPopulationIsRefusedWithItsNeed() {
        RunSpec spec = populationSpec("de population=1000000 islands=10", "sphere:10000", 1);
        spec.devices = "cuda";
        VERIFY_CONTAINS(refusal([&] { solve(spec, loadProblem(spec)); }), "need 800.4 GB, and cuda:0 has");
    }
};

SUITE(PopulationsGpuTest)
#include "populations_gpu_test.moc"
