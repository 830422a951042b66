// A problem with an Evaluator of its own, against the built-in function that it copies.
#include "engine/population/evaluators/black_box_problem.hpp"
#include "tests/support/populations.hpp"

using namespace heuriscope;
using namespace heuriscope::test;

namespace {

/// x[0]² + x[1]², which rounds as sphere:2 does.
class BatchSphere final : public Evaluator {
public:
    explicit BatchSphere(std::vector<int>& batchSizes) : batchSizes_(batchSizes) {}

    void evaluate(const GeneBatch& batch) override {
        batchSizes_.push_back(batch.count);
        for (int at = 0; at < batch.count; ++at) {
            const auto x = [&](int gene) { return batch.gene(batch.row(at), gene); };
            if (batch.needsCost(at)) batch.costs[at] = costOfReal(x(0) * x(0) + x(1) * x(1));
        }
    }

private:
    std::vector<int>& batchSizes_;
};

class SphereBox final : public BlackBoxProblem {
public:
    explicit SphereBox(std::vector<int>& batchSizes)
        : BlackBoxProblem("black-box:2:sphere", "", "-100:100"), batchSizes_(&batchSizes) {}

    [[nodiscard]] std::unique_ptr<Evaluator> makeEvaluator(Device& /*device*/) const override {
        return std::make_unique<BatchSphere>(*batchSizes_);
    }

private:
    std::vector<int>* batchSizes_;
};

}  // namespace

class EvaluatorTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void wholeGenerationsGiveTheBuiltInResult_data() {
        QTest::addColumn<QString>("device");
        for (const char* device : {"cpu:2", "cuda"}) QTest::newRow(device) << device;
    }
    void wholeGenerationsGiveTheBuiltInResult() {
        QFETCH(const QString, device);
        if (device == "cuda" && surveyGpus().gpus.empty()) QSKIP("there is no GPU");
        for (const Algorithm& algorithm : algorithms()) {
            if (!algorithm.evolvesPopulation) continue;
            const char* const settings = algorithm.complete({}).has("islands")
                                             ? " population=12 islands=3 exchange=4 precision=double"
                                             : " population=36";
            const RunSpec spec = populationSpec(algorithm.name + settings, "", 0);
            const auto search = [&](const Problem& problem) {
                const auto opened = openDevice(selectDevice(device.toStdString()));
                const SearchSetup setup{problem, algorithm.complete(spec.parameters), 1, {}, {}, true, {},
                                        {}};
                const auto started = makeSearch(algorithm, setup, *opened);
                for (int done = 0; done < 15;)
                    done += static_cast<int>(started->advance(15 - done).iterations.size());
                return started->best();
            };
            std::vector<int> batchSizes;
            const Slice found = search(SphereBox(batchSizes));
            const Slice expected = search(FunctionProblem("sphere:2"));
            QVERIFY2(found.bestCost == expected.bestCost && found.best == expected.best,
                     algorithm.name.c_str());
            QVERIFY(batchSizes == std::vector(16, 36));
        }
    }
};

SUITE(EvaluatorTest)
#include "evaluator_test.moc"
