#include <algorithm>
#include <atomic>
#include <cmath>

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
