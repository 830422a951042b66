#include "tests/support/open_routes.hpp"

using namespace heuriscope;
using namespace heuriscope::test;

class OpenRoutesGpuTest : public QObject {
    Q_OBJECT

    static void compareWithCpu(const Algorithm& algorithm, const RoutingProblem& problem,
                               std::int64_t iterations,
                               const std::map<std::string, std::string>& settings = {}) {
        if (!algorithm.takes(problem) || algorithm.division.parameter.empty()) return;
        RunSpec spec = with(specFor(algorithm.name, "cpu", {{}, iterations, {}, {}}), settings);
        spec.parameters.set(algorithm.division.parameter, std::int64_t{algorithm.evolvesPopulation ? 64 : 6});
        const Snapshot expected = solve(spec, problem);
        spec.devices = surveyGpus().gpus.front().id();
        const Snapshot result = solve(spec, problem);
        QVERIFY(obeysRules(problem, result.best.tour));
        QVERIFY2(outcome(result) == outcome(expected), algorithm.name.c_str());
    }

private Q_SLOTS:
    void initTestCase() {
        if (surveyGpus().gpus.empty()) QSKIP(("there is no GPU: " + surveyGpus().whyNone).c_str());
    }

    /// Between them these kinds reach the table and the rule, for points and for a matrix.
    void everyAlgorithmEqualsTheCpu() {
        for (unsigned seed = 1; const RouteRules rules : kRouteRules) {
            for (const Kind kind : {Kind::realPlane, Kind::hugePlane, Kind::hugeAsymmetricMatrix}) {
                const RoutingProblem problem = ruledProblem(kind, 45, rules, ++seed);
                for (const Algorithm& algorithm : algorithms()) compareWithCpu(algorithm, problem, 12);
            }
        }
    }

    void routesTooLongForATableEqualTheCpus() {
        for (const RouteRules rules :
             {RouteRules{Objective::tspPath, false, 20}, {Objective::mlpPath, true}}) {
            const RoutingProblem problem = ruledProblem(Kind::wholePlane, 3200, rules, 7);
            for (const char* name : {"annealed-ils", "eax", "lk"})
                compareWithCpu(findAlgorithm(name), problem, 20);
            // First improvement sweeps without estimates.
            compareWithCpu(findAlgorithm("gvns"), problem, 20, {{"select", "first"}});
        }
    }
};

SUITE(OpenRoutesGpuTest)
#include "open_routes_gpu_test.moc"
