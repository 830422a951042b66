// Each rule's children against its definition, from the populations before and after one generation.
#include <set>

#include "engine/algorithms/ga/rule.hpp"
#include "tests/support/populations.hpp"

using namespace heuriscope;
using namespace heuriscope::test;

class RulesTest : public QObject {
    Q_OBJECT

    static PopulationSample after(const std::string& setUp, const char* instance, int generations) {
        const RunSpec spec = populationSpec(setUp + " precision=double", instance, generations);
        return *solve(spec, loadProblem(spec)).probes.find<PopulationSample>();
    }

    /// The rank of the parent that has this value at this gene, or -1.
    static int sourceOf(const PopulationSample& parents, int gene, double value) {
        for (int rank = 0; rank < std::ssize(parents.members); ++rank) {
            if (parents.genesOf(rank)[gene] == value) return rank;
        }
        return -1;
    }

    static std::vector<int> sourcesOf(const PopulationSample& parents, std::span<const double> child) {
        std::vector<int> sources(child.size());
        for (int gene = 0; gene < std::ssize(child); ++gene)
            sources[gene] = sourceOf(parents, gene, child[gene]);
        return sources;
    }

private Q_SLOTS:
    void donorsAreDistinctAndReachEveryOtherMember() {
        for (const auto draw : {cyclicDonors, retriedDonors}) {
            for (const int size : {4, 5, 6, 7, 33, 1'000'000}) {
                std::set<int> firsts;
                for (int trial = 0; trial < 4000; ++trial) {
                    RandomStream random(1, size, trial);
                    const int target = trial % 2 == 0 ? size - 1 : random.below(size);
                    const Donors donors = draw(random, size, target);
                    const std::set all{target, donors.first, donors.second, donors.third};
                    QVERIFY(all.size() == 4 && *all.begin() >= 0 && *all.rbegin() < size);
                    if (target == size - 1) firsts.insert(donors.first);
                }
                QVERIFY(size > 33 || std::ssize(firsts) == size - 1);
            }
        }
    }

    void neighbouringGenesGetIndependentUniformNumbers() {
        constexpr int kCells = 16;
        constexpr int kDraws = 256 * 400;
        std::array<int, std::size_t{kCells} * kCells> counts{};
        for (int child = 0; child < kDraws / 100; ++child) {
            RandomStream random(1, child, 0);
            const GeneRandom draws(random);
            const auto cell = [&](int gene) { return static_cast<int>(draws.uniform<float>(gene) * kCells); };
            for (int gene = 0; gene < 200; gene += 2) ++counts.at(cell(gene) * kCells + cell(gene + 1));
        }
        double chiSquared = 0;
        for (const int count : counts) chiSquared += squared(count - 400.0) / 400;
        QVERIFY(chiSquared > 190 && chiSquared < 330);  // The central 99.8% for 255 degrees of freedom.
    }

    void brkgaCrossesOneEliteParentWithOneOther() {
        const PopulationSample parents = after("brkga population=128", "sphere:60", 0);
        const PopulationSample children = after("brkga population=128", "sphere:60", 1);
        std::map<Role, int> counts;
        double fromElite = 0;
        for (std::size_t at = 0; at < 128; ++at) {
            const auto sources = sourcesOf(parents, children.genesOf(at));
            const std::set distinct(sources.begin(), sources.end());
            const Role role = children.members[at].role;
            ++counts[role];
            if (role == Role::mutant) QVERIFY(distinct == std::set{-1});
            if (role == Role::elite) QVERIFY(distinct.size() == 1 && sources[0] >= 0 && sources[0] < 20);
            if (role != Role::offspring) continue;
            QVERIFY(distinct.size() == 2 && *distinct.begin() >= 0 && *distinct.begin() < 20 &&
                    *distinct.rbegin() >= 20);
            fromElite += static_cast<double>(std::ranges::count(sources, *distinct.begin()));
        }
        QVERIFY(counts[Role::elite] == 20 && counts[Role::mutant] == 20);
        QVERIFY(std::abs(fromElite / (88 * 60) - 0.7) < 0.02);
    }

    void deTakesOneGeneAtLeastFromTheMutatedVector() {
        const PopulationSample parents = after("de population=12 cr=0 f=0.01", "sphere:5", 0);
        const PopulationSample children = after("de population=12 cr=0 f=0.01", "sphere:5", 1);
        int offspring = 0;
        for (std::size_t at = 0; at < 12; ++at) {
            const auto sources = sourcesOf(parents, children.genesOf(at));
            const int target = std::ranges::max(sources);
            QVERIFY(children.members[at].score <= parents.members[target].score);
            QCOMPARE(std::ranges::count(sources, target),
                     children.members[at].role == Role::offspring ? 4 : 5);
            if (children.members[at].role != Role::offspring) continue;
            const auto gene = std::ranges::find(sources, -1) - sources.begin();
            int explanations = 0;
            for (int donors = 0; donors < 12 * 12 * 12; ++donors) {
                const auto of = [&](int rank) { return parents.genesOf(rank)[gene]; };
                const double mutated =
                    of(donors % 12) + double{0.01F} * (of(donors / 12 % 12) - of(donors / 144));
                explanations += mutated == children.genesOf(at)[gene] ? 1 : 0;
            }
            QCOMPARE(explanations, 1);
            ++offspring;
        }
        QVERIFY(offspring > 2);
    }

    void aButterflyStepsByItsFragranceTowardAShareOfTheBest() {
        const PopulationSample before = after("boa population=9 p=1", "sphere:2", 0);
        const PopulationSample moved = after("boa population=9 p=1", "sphere:2", 1);
        for (std::size_t at = 0; at < 9; ++at) {
            const double fragrance = 0.01 * std::pow(before.members[at].score, 0.1);
            const auto pull = [&](int gene) {
                const double x = before.genesOf(at)[gene];
                return ((moved.genesOf(at)[gene] - x) / fragrance + x) / before.genesOf(0)[gene];
            };
            QVERIFY(std::abs(pull(0) - pull(1)) < 1e-2 && pull(0) > -1e-2 && pull(0) < 1);
        }
    }

    void theGasSurvivorsAreDistinctAndTheirChildrenCutInTheMiddle() {
        const PopulationSample parents = after("ga population=300 mutation=0", "sphere:4", 0);
        const PopulationSample children = after("ga population=300 mutation=0", "sphere:4", 1);
        std::set<int> survivors;
        std::multiset<int> fronts;
        std::multiset<int> backs;
        for (std::size_t at = 0; at < 300; ++at) {
            const auto sources = sourcesOf(parents, children.genesOf(at));
            QVERIFY(sources[0] >= 0 && sources[0] == sources[1] && sources[2] == sources[3]);
            if (children.members[at].role == Role::survivor) survivors.insert(sources[0]);
            fronts.insert(sources[0]);
            backs.insert(sources[2]);
        }
        QCOMPARE(survivors.size(), 100U);
        QVERIFY(fronts == backs && std::set(fronts.begin(), fronts.end()) == survivors);
        // In proportion to rank, the better half gets three quarters.
        QVERIFY(std::abs(std::distance(survivors.begin(), survivors.lower_bound(150)) - 75) <= 1);
    }

    void theGasChildrenInheritTheirParentsMutations() {
        const PopulationSample children =
            after("ga population=30 mutation=1 bits=5 crossover=uniform", "sphere:6", 1);
        PopulationSample mutants = children;
        for (std::size_t at = 0; at < 30; ++at) {
            if (children.members[at].role != Role::mutant) std::fill_n(&mutants.values[6 * at], 6, 1e9);
        }
        for (std::size_t at = 0; at < 30; ++at)
            QCOMPARE(std::ranges::count(sourcesOf(mutants, children.genesOf(at)), -1), 0);
        const PopulationSample parents = after("ga population=30", "sphere:6", 0);
        QVERIFY(std::ranges::count(sourcesOf(parents, children.genesOf(0)), -1) > 0);
    }

    void aFlipChangesOneBitOfTheCode() {
        RandomStream random(1, 0, 0);
        for (const bool gray : {false, true}) {
            const auto code = [gray](std::uint32_t value) { return gray ? value ^ value >> 1 : value; };
            for (int bit = 0; bit < 32; ++bit) {
                const std::uint32_t value = random.bits();
                const double flipped = GaRule{{}, 0, 1, 0, gray}.flipped(value * 0x1p-32, 0.0, 1.0, bit);
                QCOMPARE(code(static_cast<std::uint32_t>(flipped * 0x1p32)) ^ code(value), 1U << bit);
            }
        }
    }
};

SUITE(RulesTest)
#include "rules_test.moc"
