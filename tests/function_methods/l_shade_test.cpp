#include <set>

#include "engine/algorithms/l_shade/rule.hpp"
#include "engine/population/backends/variation.hpp"
#include "engine/probes/traces.hpp"
#include "engine/run/run.hpp"
#include "tests/support/populations.hpp"
#include "tests/support/thread_team.hpp"

using namespace heuriscope;
using namespace heuriscope::test;

class LShadeTest : public QObject {
    Q_OBJECT

    using Individual = LShadeRule::IndividualState;

    /// Generation 0 of ten members, best first, and room for an archive of as many. Member m is the unit
    /// vector m, and its parent the unit vector 10 + m. Each was made with F = 0.5 and CR = 1, and gained
    /// nothing.
    struct Island {
        static constexpr int kSize = 10;
        static constexpr int kGenes = 20;
        static constexpr int kRowBytes = kGenes * sizeof(double);

        Island() {
            population.stateBytes = kScalarBytes<Individual> + kRowBytes;
            population.rows = take<std::byte>(kSize * kRowBytes);
            population.costs = take<Cost>(kSize);
            population.roles = take<Role>(kSize);
            population.order = take<int>(kSize);
            population.states = take<std::byte>(kSize * population.stateBytes);
            population.islandStates =
                take<std::byte>(kScalarBytes<LShadeRule::IslandState> + kSize * kRowBytes);
            auto* bounds = take<double>(2 * kGenes);
            std::fill_n(std::fill_n(bounds, kGenes, -9), kGenes, 9);
            population.constants = reinterpret_cast<std::byte*>(bounds);
            for (int member = 0; member < kSize; ++member) {
                population.setGene(population.row(member), member, 1);
                population.costs[member] = costOfReal(member);
                population.order[member] = member;
                stateOf(member).row(Individual::parent)[kSize + member] = 1;
                setOutcome(member, {0.5F, 1}, 0);
            }
            shared().store({});
        }

        template <class T>
        T* take(int count) {
            return device->allocate<T>(count);
        }
        [[nodiscard]] StateView<Individual, double> stateOf(int member) const {
            return {population.state(member), kRowBytes};
        }
        [[nodiscard]] StateView<LShadeRule::IslandState, double> shared() const {
            return {population.islandStates, kRowBytes};
        }
        [[nodiscard]] GenerationContext<double> context() const {
            return {population, population.constants, 1, 0, false};
        }

        void setOutcome(int member, LShadeRule::Rates rates, double gain, Role role = Role::offspring) const {
            stateOf(member).store({rates, costOfReal(member + gain)});
            population.roles[member] = role;
        }

        /// As for the next generation, with the members in two parts.
        template <class Team>
        void tell(Team team, const LShadeRule& rule) const {
            if (team.isLeader()) {
                LShadeRule::IslandState state = shared().load();
                state.archived[0] = state.archived[1];
                shared().store(state);
            }
            team.sync();
            rule.tellMembers(team, context(), 4, kSize);
            rule.tell(team, context());
            rule.tellMembers(team, context(), 0, 4);
        }

        /// The members whose parents it holds.
        [[nodiscard]] std::vector<int> archive() const {
            std::vector<int> members;
            const double* row = shared().row(LShadeRule::IslandState::archive);
            for (unsigned at = 0; at < shared().load().archived[1]; ++at, row += kGenes)
                members.push_back(static_cast<int>(std::find(row, row + kGenes, 1) - row) - kSize);
            return members;
        }

        std::unique_ptr<Device> device = openDevice(selectDevice("cpu:1"));
        Population population{{kGenes, kRowBytes, true}, 1, 1, kSize, false, {}, {}};
    };

    static Snapshot run(const RunSpec& spec, int slice = 1'000'000) {
        return solve(spec, loadProblem(spec), slice);
    }

    static RunSpec withEvaluations(const char* setUp, const char* instance, std::int64_t evaluations) {
        RunSpec spec = populationSpec(setUp, instance, 1);
        spec.stop = {{}, {}, {}, {}, evaluations};
        return spec;
    }

    static Traces tracesOf(const RunSpec& spec, int slice) {
        Run search(spec, loadProblem(spec));
        while (!search.ended()) search.advance(slice);
        search.observe(Traces::kName);
        return *search.snapshot().probes.find<Traces>();
    }

private Q_SLOTS:
    void successesGoToTheMemoriesAndTheArchive() {
        const LShadeRule rule{{}, 0.11F, 0.5F, 2};
        std::vector<int> ofOneThread;
        for (const int threads : {1, 3, 16}) {
            const Island island;
            const auto tell = [&] {
                ThreadTeam::run(threads, [&](ThreadTeam team) { island.tell(team, rule); });
            };
            tell();
            QVERIFY(island.shared().load().updates == 0 && island.archive().empty());

            island.setOutcome(1, {0.25F, 0.5F}, 1);
            island.setOutcome(4, {1, 0.75F}, 3);
            island.setOutcome(8, {0.5F, 0}, 4);
            island.setOutcome(9, {0.1F, 0.1F}, 50, Role::survivor);  // Its gain is an earlier generation's.
            tell();
            const LShadeRule::Rates means = island.shared().load().memory[0];
            QCOMPARE(means.f, (0.0625F + 3 + 4 * 0.25F) / (0.25F + 3 + 4 * 0.5F));
            QCOMPARE(means.cr, (0.25F + 3 * 0.5625F) / (0.5F + 3 * 0.75F));
            QVERIFY(island.archive() == std::vector({1, 4, 8}));

            // Four more, with room for two. Only CR = 0 succeeds, and the entry keeps that for good.
            for (int member = 0; member < Island::kSize; ++member)
                island.setOutcome(member, {0.5F, 0}, member % 3 == 0 ? 1 : 0);
            tell();
            const std::vector<int> archive = island.archive();
            QVERIFY(archive.size() == 5 &&
                    std::ranges::count_if(archive, [](int member) { return member % 3 == 0; }) == 4);
            if (threads == 1) ofOneThread = archive;
            QVERIFY(archive == ofOneThread);
            island.setOutcome(0, {0.5F, 1}, 1);
            tell();
            tell();
            QVERIFY(island.shared().load().memory[0].cr == 1 &&
                    island.shared().load().memory[1].cr == LShadeRule::kTerminal);
        }
    }

    void childrenFollowThePapersDistributions() {
        constexpr int kTrials = 20'000;
        constexpr int kMember = 5;
        const LShadeRule rule{{}, 0.3F, 1, 1};
        Island island;
        for (const int member : {0, 1}) island.setOutcome(member, {0.5F, 0.875F}, 1);
        island.tell(SoloTeam{}, rule);
        int smallFs = 0;
        int wholeFs = 0;
        int smallCrs = 0;
        std::set<int> added;
        std::set<int> subtracted;
        for (island.population.seed = 0; island.population.seed < kTrials; ++island.population.seed) {
            std::array<double, Island::kGenes> genes{};
            Child<double, Individual> child{genes.data(), {}, island.stateOf(0)};
            const auto draws = rule.draw(island.context(), kMember);
            rule.ask(SoloLanes{}, island.context(), kMember, draws, child);
            const auto [f, cr] = child.state.rates;
            QVERIFY(f > 0 && f <= 1 && cr >= 0 && cr <= 1 && draws.pbestRank < 3 && draws.a != kMember);
            smallFs += f < 0.4F ? 1 : 0;
            wholeFs += f == 1 ? 1 : 0;
            smallCrs += cr < 0.775F ? 1 : 0;
            if (cr < 1) continue;
            // The child is then the mutant. What is left of it without x, pbest and a is −F·b.
            genes[kMember] -= 1 - double{f};
            genes[draws.pbestRank] -= f;
            genes[draws.a] -= f;
            const auto b = static_cast<int>(std::ranges::min_element(genes) - genes.begin());
            genes[b] += f;
            QVERIFY(b != kMember && b != draws.a &&
                    std::ranges::all_of(genes, [](double x) { return std::abs(x) < 1e-12; }));
            added.insert(draws.a);
            subtracted.insert(b);
        }
        QVERIFY(added.size() == 9 && subtracted.size() == 11);
        const auto cauchyBelow = [](double x) { return 0.5 + std::atan((x - 0.5) / 0.1) / kPi; };
        const auto isAbout = [](int count, double share) {
            return std::abs(count - share * kTrials) < 4 * std::sqrt(share * kTrials);
        };
        QVERIFY(isAbout(smallFs, (cauchyBelow(0.4) - cauchyBelow(0)) / (1 - cauchyBelow(0))));
        QVERIFY(isAbout(wholeFs, (1 - cauchyBelow(1)) / (1 - cauchyBelow(0))));
        QVERIFY(isAbout(smallCrs, 0.1587));
    }

    void thePopulationShrinksLinearlyOverTheEvaluations() {
        const Snapshot result = run(withEvaluations("l-shade islands=2 exchange=0", "bbob-15:5", 2 * 3001L));
        QVERIFY(result.spec.parameters.text("population") == "90" &&
                result.spec.parameters.text("budget") == "3001");
        std::int64_t spent = 90;
        for (const CurvePoint& point : result.curve.points()) {
            spent += std::lround(90 + (4.0 - 90) / 3001 * static_cast<double>(spent));
            QCOMPARE(point.evaluations, 2 * spent);
        }
        QCOMPARE(result.probes.find<PopulationSample>()->population, 8);
    }

    void shrinkingKeepsEachIslandsBest() {
        const Snapshot result =
            run(withEvaluations("l-shade population=200 islands=3 exchange=0", "bbob-16:5", 3000));
        const auto& points = result.curve.points();
        for (std::size_t at = 1; at < points.size(); ++at) {
            for (int island = 0; island < 3; ++island)
                QVERIFY(points[at].population.islandLowest[island] <=
                        points[at - 1].population.islandLowest[island]);
        }
    }

    void anIterationLimitIsUsedToTheEnd() {
        for (const int generations : {30, 1000}) {
            const Traces traces = tracesOf(populationSpec("l-shade", "bbob-1:4", generations), 1000);
            const std::vector<double>& sizes = traces.series.back().values;
            QVERIFY(std::ranges::is_sorted(sizes, std::greater()) && sizes.front() == 72 &&
                    sizes.back() == 4);
            QVERIFY(sizes[sizes.size() * 8 / 10] > 4);
        }
    }

    void aRunThatOutlastsItsBudgetRestartsWithTwiceAsMuch() {
        const RunSpec spec = withEvaluations("l-shade population=30 budget=500", "bbob-15:3", 8000);
        const Snapshot result = run(spec);
        const auto& points = result.curve.points();
        std::vector<std::int64_t> hundreds;
        for (std::size_t at = 1; at < points.size(); ++at) {
            if (points[at].lowest > points[at - 1].lowest)
                hundreds.push_back(points[at - 1].evaluations / 100);
        }
        QVERIFY(hundreds == std::vector<std::int64_t>({5, 15, 35, 75}));
        QCOMPARE(outcome(run(spec, 1)), outcome(result));
        QVERIFY(tracesOf(spec, 1) == tracesOf(spec, 1000));
    }

    void aRunUnderATimeLimitRepeatsFromItsParameters() {
        RunSpec spec = populationSpec("l-shade", "bbob-15:2", 1);
        spec.stop = {0.05, {}, {}, {}};
        const Snapshot timed = run(spec);
        spec = timed.spec;
        spec.stop = {{}, timed.iterations, {}, {}};
        QCOMPARE(outcome(run(spec)), outcome(timed));
    }

    void itSolvesTheRotatedEllipsoidAndRastrigin() {
        for (const char* name : {"bbob-10:10", "rastrigin:10"})
            QVERIFY2(run(withEvaluations("l-shade", name, 100'000)).bestCost.error.value() < 1e-8, name);
    }

    void damagedCheckpointsAndHugeArchivesAreRefused() {
        const RunSpec spec = populationSpec("l-shade", "sphere:3", 9);
        Run original(spec, loadProblem(spec));
        while (original.iterations() == 0) original.advance(1);
        for (const char* part : {"budget", "spent", "counted to", "trace stride"}) {
            StateArchive checkpoint = original.checkpoint();
            const auto found = std::ranges::find_if(
                checkpoint.parts, [&](const auto& one) { return one.first.ends_with(part); });
            checkpoint.putInt(found->first, INT64_MAX);
            VERIFY_CONTAINS(
                refusal([&] { Run(spec, loadProblem(spec)).returnTo(original.snapshot(), checkpoint); }),
                "damaged");
        }
        VERIFY_CONTAINS(refusal([] { run(populationSpec("l-shade population=100000", "sphere:1000", 1)); }),
                        "250 million genes");
    }
};

SUITE(LShadeTest)
#include "l_shade_test.moc"
