#include "engine/algorithms/aco/ants.hpp"
#include "engine/algorithms/aco/local_search.hpp"
#include "engine/algorithms/aco/trail_views.hpp"
#include "engine/probes/traces.hpp"
#include "engine/run/run.hpp"
#include "tests/support/generations.hpp"

using namespace heuriscope;
using namespace heuriscope::test;

class AcoTest : public QObject {
    Q_OBJECT

    /// Random pheromone, with the cities that follow each in the file as its candidates.
    static aco::Trails someTrails(int size, int listed, Device& device) {
        RandomStream random(3, 0, 0);
        std::vector<float> pheromone(static_cast<std::size_t>(size) * size);
        for (float& trail : pheromone) trail = 0.1F + 5 * random.uniform();
        std::vector<City> candidates(static_cast<std::size_t>(size) * listed);
        for (int at = 0; at < size * listed; ++at) candidates[at] = (at / listed + 1 + at % listed) % size;
        return {{device.upload("", pheromone), size},
                {device.allocate<float>(pheromone.size()), size},
                {device.allocate<float>(pheromone.size()), size},
                {device.upload("", candidates), listed},
                {device.allocate<aco::Weight>(candidates.size()), listed}};
    }

    static std::vector<float> valuesOf(aco::Rows<float> matrix) { return {matrix[0], matrix[matrix.length]}; }

    static bool areClose(const std::vector<float>& found, const std::vector<double>& expected) {
        return std::ranges::equal(found, expected,
                                  [](double one, double other) { return std::abs(one / other - 1) < 1e-4; });
    }

    static void deposit(std::vector<double>& pheromone, const RoutingProblem& problem, const Tour& tour,
                        double unit) {
        const double amount = unit / static_cast<double>(walkedCost(problem, tour));
        for (City from = tour.back(); const City to : tour) {
            pheromone[from * tour.size() + to] += amount;
            if (problem.isSymmetric() && !problem.isLatency()) pheromone[to * tour.size() + from] += amount;
            from = to;
        }
    }

    /// One iteration of Ant System with local search. Gives the tours, then the pheromone.
    static auto iterate(const RoutingProblem& problem, int threads) {
        constexpr int kAnts = 2;
        CpuDevice device(wholeCpu());
        const int size = problem.size();
        const aco::Trails trails = someTrails(size, 7, device);
        const TourStore store = randomTours(problem, kAnts, device);
        const TourBatch& tours = store.batch();
        runTasks(aco::SetVisibility{trails, tours.model, 2.5F}, size, threads);
        runTasks(aco::WeighEdges{trails, 0.7F}, size, threads);
        runTasks(aco::BuildTours{trails, tours, 1, 0}, kAnts, threads);
        const std::vector<Tour> built = checkedTours(problem, store);
        NeighbourLists lists = Neighbours(problem, {}).upload(device);
        lists.chained = true;
        // The general shape serves every problem.
        const Costs<CostModel, Shape::directed> costs{tours.model, tours.model.weights, size};
        runTasks(aco::ImproveTours<Shape::directed>{tours, costs, lists}, kAnts, threads);
        const aco::Rows<aco::Deposit> deposits{device.allocate<aco::Deposit>(std::size_t{kAnts} * size),
                                               kAnts};
        runTasks(aco::ListDeposits{tours, deposits, 1000}, kAnts, threads);
        runTasks(aco::UpdateTrails{trails.pheromone, deposits, tours.model.shape == Shape::length, 0.25F},
                 size, threads);
        return std::tuple(built, checkedTours(problem, store), valuesOf(trails.pheromone));
    }

private Q_SLOTS:
    void anAntChoosesByTheFormula() {
        constexpr int kSize = 12;
        constexpr int kDraws = 1 << 14;
        CpuDevice device(wholeCpu());
        const RoutingProblem problem = randomProblem(Kind::wholePlane, kSize, Objective::tsp);
        const aco::Trails trails = someTrails(kSize, 6, device);
        const TourStore store = randomTours(problem, 1, device);
        const aco::BuildTours ants{trails, store.batch()};
        for (const auto& [alpha, beta] : {std::pair{1.0F, 2.0F}, {0.0F, 0.0F}, {2.5F, 0.5F}, {1.0F, 10.0F}}) {
            runTasks(aco::SetVisibility{trails, store.batch().model, beta}, kSize);
            runTasks(aco::WeighEdges{trails, alpha}, kSize);
            std::vector<double> formula(kSize);
            for (City to = 1; to < kSize; ++to)
                formula[to] =
                    std::pow(trails.pheromone[0][to], alpha) * std::pow(problem.distance()(0, to), -beta);

            // City 0's candidates are 1 to 6.
            std::vector<ShortIndex> stepAt{2, -1, 0, -1, -1, 1, -1, -1, -1, -1, -1, -1};
            std::vector<double> share(kSize);
            for (std::uint32_t draw = 0; draw < kDraws; ++draw)
                share.at(ants.chooseNext(SoloTeam{}, 0, stepAt.data(), draw << 18)) += 1.0 / kDraws;
            const double total = formula[1] + formula[3] + formula[4] + formula[6];
            for (City to = 0; to < kSize; ++to)
                QVERIFY(std::abs(share[to] - (to <= 6 && stepAt[to] < 0 ? formula[to] / total : 0)) < 2e-4);

            std::fill_n(stepAt.begin(), 7, ShortIndex{0});
            QCOMPARE(ants.chooseNext(SoloTeam{}, 0, stepAt.data(), 0),
                     std::max_element(formula.begin() + 7, formula.end()) - formula.begin());
        }
    }

    void antSystemImprovesAndDepositsAlikeInAnyTeam() {
        for (const RoutingProblem& problem : {randomProblem(Kind::wholePlane, 21, Objective::tsp),
                                              randomProblem(Kind::asymmetricMatrix, 21, Objective::tsp),
                                              randomProblem(Kind::realPlane, 21, Objective::mlpPath)}) {
            const auto alone = iterate(problem, 1);
            const auto& [built, improved, pheromone] = alone;
            QVERIFY(built.size() == 2 && improved.size() == 2 && built[0] != built[1]);
            CpuDevice device(wholeCpu());
            std::vector<double> expected;
            for (const float trail : valuesOf(someTrails(21, 7, device).pheromone))
                expected.push_back(0.75 * trail);
            for (int ant = 0; ant < 2; ++ant) {
                QVERIFY(walkedCost(problem, improved[ant]) < walkedCost(problem, built[ant]));
                deposit(expected, problem, improved[ant], 1000);
            }
            QVERIFY(areClose(pheromone, expected));
            QVERIFY(iterate(problem, 3) == alone);
            if (!problem.isSymmetric())
                QVERIFY(iterate(problem, 9) == alone);  // More members than candidates.
        }
    }

    void maxMinFollowsThePapersUpdate() {
        constexpr int kSize = 15;
        constexpr double kRho = 0.3;
        const RoutingProblem problem = randomProblem(Kind::wholePlane, kSize, Objective::tsp);
        Run run(with(specFor("aco", "cpu:1", {{}, 80, {}, {}}),
                     {{"ants", "2"}, {"beta", "1"}, {"rho", "0.3"}, {"best-every", "4"}, {"restart", "20"}}),
                problem);
        const auto unit = static_cast<double>(walkedCost(problem, nearestNeighbourTour(problem, {})));
        std::vector<double> expected(std::size_t{kSize} * kSize, 1 / kRho);
        Tour restartBest;
        int restarts = 0;
        for (int iteration = 1, lastGain = 0; iteration <= 80; ++iteration) {
            while (run.advance(1) == 0) {
            }
            const Tour leader = run.snapshot().current;
            if (restartBest.empty() || walkedCost(problem, leader) < walkedCost(problem, restartBest)) {
                restartBest = leader;
                lastGain = iteration;
            }
            const double tauMax = unit / (kRho * run.snapshot().bestCost.real);
            const double p = std::pow(0.05, 1.0 / kSize);
            double tauMin = tauMax * (1 - p) / ((kSize / 2.0 - 1) * p);
            for (double& trail : expected) trail *= 1 - kRho;
            deposit(expected, problem, iteration % 4 == 0 ? restartBest : leader, unit);
            if (iteration - lastGain == 20) {
                tauMin = tauMax;
                restartBest.clear();
                ++restarts;
            }
            for (double& trail : expected) trail = std::clamp(trail, tauMin, tauMax);
            QVERIFY(areClose(run.checkpoint().get<float>("pheromone"), expected));
        }
        QVERIFY(restarts > 0);
    }

    void pheromoneIsWhatFindsTheOptimum() {
        // Every tour of a 6 × 6 grid has 36 edges, and the best has only the shortest.
        auto grid = std::make_shared<Instance>();
        grid->size = 36;
        for (int city = 0; city < 36; ++city) {
            const auto [row, column] = std::div(city * 7 % 36, 6);
            grid->points.push_back({100.0 * row, 100.0 * column});
        }
        const auto best = [&](const std::map<std::string, std::string>& settings) {
            return solve(with(specFor("aco", "cpu:1", {{}, 300, 3600, {}}), settings),
                         RoutingProblem(grid, Objective::tsp))
                .bestCost.real;
        };
        QCOMPARE(best({}), 3600.0);
        QCOMPARE(best({{"local-search", "2-opt"}}), 3600.0);
        QVERIFY(best({{"alpha", "0"}}) > 3600);
    }

    void aConvergedColonyShowsItsTour() {
        const RoutingProblem problem = randomProblem(Kind::wholePlane, 20, Objective::tsp);
        Run run(with(specFor("aco", "cpu:1", {{}, 150, {}, {}}), {{"rho", "0.2"}, {"best-every", "1"}}),
                problem);
        run.observeRecorded();
        QVERIFY(run.snapshot().probes.find<MarkedEdges>()->layers.front().edges.empty());
        while (!run.ended()) run.advance();
        run.observeRecorded();
        const Snapshot result = run.snapshot();
        const auto marked = result.probes.find<MarkedEdges>();
        QCOMPARE(marked->layers.back().edges, MarkedEdges::edgesOf(result.best.tour, problem));
        QCOMPARE(marked->layers.front().edges.size(), 20U);
        double length = 0;
        for (const MarkedEdges::Edge& edge : marked->layers.front().edges) {
            QVERIFY(edge.weight > 0.99);
            length += problem.distance()(edge.one, edge.other);
        }
        QCOMPARE(length, result.bestCost.real);
        const auto traces = result.probes.find<Traces>();
        QCOMPARE(traces->iterations.size(), 150U);
        QCOMPARE(traces->series[0].values.back(), 2.0);
        QVERIFY(traces->series[1].values.back() < traces->series[1].values.front() / 2);
    }

    void theBranchingFactorCountsTheStrongTrails() {
        CpuDevice device(wholeCpu());
        std::vector<float> pheromone{99, 1, 1, 1, /**/ 1, 0, 1.4F, 11, /**/ 1.6F, 1, 99, 11, /**/ 5, 1, 1, 0};
        QCOMPARE(aco::branchingFactor(device, {pheromone.data(), 4}), (3 + 1 + 2 + 1) / 4.0);
    }

    void extremeParametersStillGiveTours() {
        for (const char* variant : {"ant-system", "max-min"}) {
            for (const char* power : {"0", "10"}) {
                const RoutingProblem problem =
                    randomProblem(Kind::hugeAsymmetricMatrix, 12, Objective::mlpTour);
                const Snapshot result =
                    solve(with(specFor("aco", "cpu:1", {{}, 20, {}, {}}), {{"variant", variant},
                                                                           {"alpha", power},
                                                                           {"beta", power},
                                                                           {"rho", "1"},
                                                                           {"p-best", "1"}}),
                          problem);
                QVERIFY(isTour(result.best.tour, 12));
                QCOMPARE(std::llround(result.curve.points().back().best),
                         walkedCost(problem, result.best.tour));
            }
        }
    }
};

SUITE(AcoTest)
#include "aco_test.moc"
