#include <algorithm>

#include "engine/algorithms/pso/swarm.hpp"
#include "engine/core/probe_record.hpp"
#include "engine/population/kernel/gene_random.hpp"
#include "engine/run/run.hpp"
#include "tests/support/populations.hpp"

using namespace heuriscope;
using namespace heuriscope::test;

class PsoTest : public QObject {
    Q_OBJECT

    using Particles = std::vector<Swarm::Particle>;

    static Particles after(const std::string& setUp, const char* instance, int generations) {
        const RunSpec spec = populationSpec("pso precision=double " + setUp, instance, generations);
        Run run(spec, loadProblem(spec));
        while (!run.ended()) run.advance(generations);
        run.observe(Swarm::kName);
        return run.snapshot().probes.find<Swarm>()->particles;
    }

    /// The textbook's loop, with the search's random numbers.
    static void stepPlainly(Particles& swarm, const FunctionProblem& function, bool isRing, int generation) {
        const Particles before = swarm;
        const int size = static_cast<int>(swarm.size());
        for (int i = 0; i < size; ++i) {
            int g = i;
            for (int j = 0; j < size; ++j) {
                const bool isNeighbour = !isRing || j == (i + 1) % size || i == (j + 1) % size;
                if (isNeighbour && before[j].personalBestScore < before[g].personalBestScore) g = j;
            }
            RandomStream random(1, i, generation);
            const GeneRandom r1(random);
            const GeneRandom r2(random);
            auto& [x, v, p, score, bestScore] = swarm[i];
            for (int d = 0; d < function.dimension(); ++d) {
                v[d] = 0.7298F * (v[d] + 1.5 * r1.uniform<double>(d) * (p[d] - x[d]) +
                                  2.5 * r2.uniform<double>(d) * (before[g].personalBest[d] - x[d]));
                const auto [lower, upper] = function.bounds()[d];
                if (x[d] + v[d] > upper) v[d] = (upper - x[d]) / 2;
                if (x[d] + v[d] < lower) v[d] = (lower - x[d]) / 2;
                x[d] += v[d];
            }
            score = function.score(x);
            if (score < bestScore) p = x;
            bestScore = std::min(bestScore, score);
        }
    }

private Q_SLOTS:
    void followsAPlainImplementationStepForStep() {
        const char* name = "shifted-rastrigin:6";
        for (const std::string neighbourhood : {"global", "ring"}) {
            const std::string setUp = "population=11 c1=1.5 c2=2.5 neighbourhood=" + neighbourhood;
            Particles expected = after(setUp, name, 0);
            for (int generation = 1; generation <= 60; ++generation)
                stepPlainly(expected, FunctionProblem(name), neighbourhood == "ring", generation);
            const Particles found = after(setUp, name, 60);
            for (const auto row :
                 {&Swarm::Particle::position, &Swarm::Particle::velocity, &Swarm::Particle::personalBest})
                QVERIFY(std::ranges::equal(found, expected, {}, row, row));
        }
    }

    void constrictionMakesTheSwarmConverge() {
        const auto best = [](const char* setUp) {
            return std::ranges::min(after(setUp, "shifted-sphere:10", 800), {},
                                    &Swarm::Particle::personalBestScore)
                .personalBestScore;
        };
        QVERIFY(best("neighbourhood=global") < best("neighbourhood=ring") &&
                best("neighbourhood=ring") < 1e-8);
        QVERIFY(best("chi=1") > 1);
    }

    void aMigrantTakesItsVelocityAndBestAlong() {
        // With no pulls, a velocity only shrinks by χ, and so tells whose it was.
        const std::string setUp = "population=6 islands=2 exchange=30 migrants=1 chi=0.25 c1=0 c2=0";
        const Particles before = after(setUp, "sphere:3", 30);
        const Particles later = after(setUp, "sphere:3", 31);
        const auto sender = std::ranges::min(std::span(before).first(6), {}, &Swarm::Particle::score);
        const auto place =
            std::ranges::max_element(before.begin() + 6, before.end(), {}, &Swarm::Particle::score) -
            before.begin();
        QVERIFY(sender.velocity[0] != 0 && later[place].velocity[0] == sender.velocity[0] / 4);
        QVERIFY(later[place].personalBest == sender.personalBest);
    }

    void theSwarmIsSavedInFloat() {
        const Swarm swarm{after("population=7", "sphere:3", 5)};
        ProbeRecord record;
        swarm.save(record);
        const Particles loaded = Swarm::load(record, FunctionProblem("sphere:3"))->particles;
        QCOMPARE(loaded.size(), 7U);
        QVERIFY(loaded[6].velocity[2] == static_cast<float>(swarm.particles[6].velocity[2]));
        QVERIFY(loaded[4].personalBest[1] == static_cast<float>(swarm.particles[4].personalBest[1]));
        QCOMPARE(loaded[4].personalBestScore, swarm.particles[4].personalBestScore);
        VERIFY_CONTAINS(refusal([&] { Swarm::load(record, FunctionProblem("sphere:4")); }), "damaged");
    }
};

SUITE(PsoTest)
#include "pso_test.moc"
