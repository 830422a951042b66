// A suite of its own, since the card is of no more use to its process.
#include "engine/device/launch.hpp"
#include "engine/population/backends/population_ops.hpp"
#include "engine/session/engines.hpp"
#include "tests/support/populations.hpp"

using namespace heuriscope;
using namespace heuriscope::test;

class FailedGpuTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() {
        if (surveyGpus().gpus.empty()) QSKIP(("there is no GPU: " + surveyGpus().whyNone).c_str());
    }

    void onlyAStickyErrorRetiresTheCard() {
        const std::string card = selectDevice("auto").id();
        {
            const auto device = openDevice(selectDevice(card));
            const auto failure = [](const auto& act) {
                try {
                    act();
                } catch (const DeviceError& error) {
                    return QString(error.what());
                }
                return QString();
            };
            VERIFY_CONTAINS(failure([&] { device->allocate<std::byte>(device->info().memoryBytes); }),
                            "needs at least");
            QCOMPARE(selectDevice("auto").id(), card);

            MarkStalled readsNull{};
            readsNull.population.islands = 1;
            VERIFY_CONTAINS(failure([&] {
                                launch(*device, PopulationOp(readsNull));
                                device->wait();
                            }),
                            "illegal memory access");
        }
        QVERIFY(selectDevice("auto").id() != card);
        QCOMPARE(devicesOrAuto(card), "auto");
        VERIFY_CONTAINS(refusal([&] { selectDevice(card); }), "until Heuriscope is restarted");
        if (!surveyGpus().gpus.empty()) return;  // The driver may have ended the other cards' contexts too.
        RunSpec spec = populationSpec("de population=20", "sphere:4", 5);
        spec.devices = "auto";
        QCOMPARE(solve(spec, loadProblem(spec)).devices.front().info.backend, Backend::cpu);
    }
};

SUITE(FailedGpuTest)
#include "failed_gpu_test.moc"
