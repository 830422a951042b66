#include <QTemporaryDir>
#include <algorithm>
#include <atomic>
#include <cmath>

#include "engine/population/population_sample.hpp"
#include "engine/storage/runs/run_file.hpp"
#include "tests/library/decoder.hpp"
#include "tests/support/suite.hpp"

using namespace heuriscope;
using namespace heuriscope::test;

class LibraryTest : public QObject {
    Q_OBJECT

    static double decode(std::span<const float> keys) { return Misplaced{}(keys.data()); }

    static BrkgaOptions optionsOn(const std::string& device) {
        return {.keys = Misplaced::kKeys, .population = 50, .islands = 3, .device = device};
    }

    /// Every key after every operation.
    static std::vector<float> history(Brkga brkga) {
        std::vector<float> keys;
        for (int round = 0; round < 3; ++round) {
            if (round == 2) brkga.reset();
            brkga.evolve(7);
            brkga.exchangeElite(3);
            for (const auto& island : brkga.populations()) {
                for (const Individual& one : island)
                    keys.insert(keys.end(), one.keys.begin(), one.keys.end());
            }
            std::ranges::copy(brkga.bestIndividual().keys, std::back_inserter(keys));
        }
        return keys;
    }

    static std::vector<std::string> devices() {
        if (Brkga::hasGpu()) return {"cpu:2", "cuda:0"};
        return {"cpu:2"};
    }

    static QString refusal(const std::function<void()>& action) {
        try {
            action();
        } catch (const std::invalid_argument& error) {
            return error.what();
        }
        return {};
    }

private Q_SLOTS:
    void evolvesToTheOptimumAndKeepsItThroughAReset() {
        Brkga brkga(optionsOn("auto"), decode);
        QVERIFY(brkga.bestIndividual().cost > 10);
        brkga.evolve(200);
        brkga.reset();
        QCOMPARE(brkga.bestIndividual().cost, 0.0);
        QCOMPARE(decode(brkga.bestIndividual().keys), 0.0);
        QCOMPARE(brkga.populations().size(), 3U);
        for (const auto& island : brkga.populations()) {
            QCOMPARE(island.size(), 50U);
            QVERIFY(island.front().cost > 10 && std::ranges::is_sorted(island, {}, &Individual::cost));
            for (const Individual& one : island) QCOMPARE(decode(one.keys), one.cost);
        }
    }

    void anExchangeReplacesTheWorstWithOtherIslandsBest() {
        Brkga brkga(optionsOn("cpu:2"), decode);
        const auto before = brkga.populations();
        brkga.exchangeElite(2);
        const auto after = brkga.populations();
        for (int island = 0; island < 3; ++island) {
            std::vector<std::vector<float>> expected;
            for (int from = 0; from < 3; ++from) {
                for (int rank = 0; rank < (from == island ? 46 : 2); ++rank)
                    expected.push_back(before[from][rank].keys);
            }
            QVERIFY(std::ranges::is_permutation(after[island], expected, {}, &Individual::keys));
        }
    }

    void theEliteAreNotDecodedAgain() {
        std::atomic<int> calls = 0;
        Brkga brkga({.keys = Misplaced::kKeys}, [&](std::span<const float> keys) {
            ++calls;
            return decode(keys);
        });
        brkga.evolve(2);
        QCOMPARE(calls.load(), 256 + 2 * (256 - 40));
    }

    void aDecodersExceptionLeavesTheLastGenerationWhole() {
        std::atomic<int> untilFailure = 400;
        Brkga brkga(optionsOn("cpu:2"), [&](std::span<const float> keys) {
            if (--untilFailure == 0) throw std::invalid_argument("mine");
            return decode(keys);
        });
        QCOMPARE(refusal([&] { brkga.evolve(5); }), "mine");
        Brkga undisturbed(optionsOn("cpu:1"), decode);
        undisturbed.evolve(1);
        QVERIFY(history(std::move(brkga)) == history(std::move(undisturbed)));
    }

    void aWarmStartIsDecodedAndKeptOnEveryIsland() {
        Brkga solved(optionsOn("cpu:1"), decode);
        solved.run({.target = 0});
        const std::vector<float> keys = solved.bestIndividual().keys;
        for (const std::string& device : devices()) {
            Brkga brkga(optionsOn(device), decode);
            brkga.warmStart({keys});
            QCOMPARE(brkga.evaluations(), 151);
            QVERIFY(brkga.bestIndividual().cost == 0 && brkga.bestIndividual().keys == keys);
            brkga.evolve(1);
            for (const auto& island : brkga.populations()) QCOMPARE(island.front().cost, 0.0);
            QVERIFY(refusal([&] { brkga.warmStart({{0.5F}}); }).contains("must have 37 keys"));
        }
    }

    void keysThatADecoderWritesStayInThePopulation() {
        const WritingDecoder sorting{[](std::span<float> keys) {
            std::ranges::sort(keys);
            keys.back() = 7;
            return static_cast<double>(keys[5]);
        }};
        for (const std::string& device : devices()) {
            Brkga brkga(optionsOn(device), sorting);
            brkga.evolve(3);
            for (const auto& island : brkga.populations()) {
                for (const Individual& one : island)
                    QVERIFY(std::ranges::is_sorted(one.keys) && one.keys.back() < 1 &&
                            one.cost == one.keys[5]);
            }
        }
    }

    void eachStopRuleEndsARunAtItsGeneration() {
        using Reason = Brkga::StopReason;
        std::atomic<int> calls = 0;
        Brkga flat({.keys = 3}, [&](std::span<const float>) { return 0.0 * ++calls; });
        QVERIFY(flat.run({.generations = 4}) == Reason::generations && flat.generations() == 4);
        QVERIFY(flat.run({.generations = 9, .stall = 3}) == Reason::stall && flat.generations() == 7);
        QVERIFY(flat.run({.evaluations = 217}) == Reason::evaluations && flat.generations() == 9);
        QCOMPARE(flat.evaluations(), calls.load());
        QVERIFY(flat.run({.seconds = 0.01}) == Reason::seconds);
        QCOMPARE(refusal([&] { flat.run({}); }), "there must be a stop rule");

        Brkga brkga(optionsOn("cpu:1"), decode);
        QVERIFY(brkga.run({.target = 3}) == Reason::target && brkga.bestIndividual().cost <= 3);
        Brkga earlier(optionsOn("cpu:1"), decode);
        earlier.evolve(static_cast<int>(brkga.generations()) - 1);
        QVERIFY(earlier.bestIndividual().cost > 3);
    }

    void aRecordingOpensWithoutItsDecoder() {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("mine.hsrun").toStdString();
        Brkga plain(optionsOn("cpu:1"), decode);
        plain.evolve(30);
        {
            Brkga brkga(optionsOn("cpu:1"), decode);
            brkga.record(path, "misplaced");
            brkga.run({.generations = 30});
        }
        QVERIFY(refusal([&] { plain.record(path); }).contains("exists already"));
        const RunFile file(path);
        const Problem problem = file.problem();
        const Snapshot last = file.latest(problem).value();
        const Individual best = plain.bestIndividual();
        QCOMPARE(problem->name(), "black-box:37:misplaced");
        QVERIFY(last.stopReason == StopReason::iterations && last.curve.points().size() == 30);
        QVERIFY(last.bestCost.real == best.cost && std::ranges::equal(last.best.x, best.keys));
        QCOMPARE(last.probes.find<PopulationSample>()->members.size(), 150U);
        QVERIFY(file.frame(problem, 1, last).bestCost.real > best.cost);
    }

    void badOptionsAreRefusedByName() {
        const auto message = [](const BrkgaOptions& options) {
            return refusal([&] { Brkga(options, decode).evolve(); });
        };
        QVERIFY(message({}).startsWith("keys must be from 1"));
        QVERIFY(message({.keys = 37, .population = 3}).startsWith("population must be"));
        QVERIFY(
            message({.keys = 37, .elite = 0.6, .mutants = 0.5}).startsWith("elite and mutants must add up"));
        QVERIFY(message({.keys = 37, .bias = std::nan("")}).startsWith("bias must be"));
        QVERIFY(message({.keys = 37, .device = "abacus"}).startsWith("unknown device"));
        QVERIFY(refusal([] {
                    Brkga(optionsOn("cpu"), [](const GpuBatch&) {}).evolve();
                }).contains("cannot run on cpu"));
        QVERIFY(refusal([] { Brkga(optionsOn("cpu"), decode).exchangeElite(26); }).contains("from 1 to 25"));
    }

    void theGpuAgreesWithEitherDecoder() {
        if (!Brkga::hasGpu()) QSKIP("there is no GPU");
        const auto expected = history({optionsOn("cpu"), decode});
        QVERIFY(history({optionsOn("cuda:0"), decode}) == expected);
#if HEURISCOPE_HAS_CUDA
        QVERIFY(history({optionsOn("auto"), misplacedOnGpu()}) == expected);
#endif
    }
};

SUITE(LibraryTest)
#include "library_test.moc"
