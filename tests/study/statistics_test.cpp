// Expected values are SciPy 1.10's, from the call that each comment names.
#include "engine/study/statistics/statistics.hpp"

#include <random>

#include "engine/study/report/table_formats.hpp"
#include "engine/study/statistics/ranking.hpp"
#include "tests/support/problems.hpp"

using namespace heuriscope;

class StatisticsTest : public QObject {
    Q_OBJECT

    static bool near(double value, double expected) {
        return std::abs(value - expected) <= 1e-9 * std::abs(expected);
    }

    static QString verdict(const std::vector<std::vector<double>>& blocks) {
        return QString::fromStdString(BlockRanking(blocks).conclusion({"a", "b", "c"}, "cost"));
    }

private Q_SLOTS:
    /// stats.wilcoxon(d); with ties, stats.permutation_test of the signed ranks.
    void wilcoxonIsSciPys() {
        const TestResult allPositive = wilcoxon(std::vector<double>{1, 2, 3, 4, 5});
        QVERIFY(near(allPositive.p, 0.0625) && allPositive.effect == 1);
        const TestResult mixed = wilcoxon(std::vector{1.5, -0.2, 3.1, 2.2, -0.9, 4.4, 0.7, 1.9});
        QVERIFY(near(mixed.p, 0.0546875) && mixed.statistic == 4 && near(mixed.effect, 28.0 / 36));
        QVERIFY(near(wilcoxon(std::vector<double>{1, 1, -1, 2, 2, 3, -3, 4, 5, 6}).p, 0.060546875));
        std::vector<double> many(60);
        for (int at = 0; at < 60; ++at) many[at] = at * 7 % 11 - 3.5 + 0.01 * at;
        QVERIFY(near(wilcoxon(many).p, 0.0002462985454291489) && wilcoxon(many).statistic == 417);
        QCOMPARE(wilcoxon(std::vector<double>{0, 0, 0}).p, 1.0);
    }

    void wilcoxonEqualsCountingEveryChoiceOfSigns() {
        std::mt19937 random(3);
        for (int round = 0; round < 60; ++round) {
            std::vector<double> differences(1 + random() % 11);
            std::vector<double> sizes;
            for (double& one : differences)
                one = sizes.emplace_back(1 + random() % 5) * (random() % 3 == 0 ? -1 : 1);
            const std::vector<double> ranks = ranksOf(sizes);
            const auto imbalance = [&](auto isPositive) {
                double sum = 0;
                for (std::size_t at = 0; at < ranks.size(); ++at)
                    sum += isPositive(at) ? ranks[at] : -ranks[at];
                return std::abs(sum);
            };
            const double seen = imbalance([&](std::size_t at) { return differences[at] > 0; });
            const unsigned choices = 1U << ranks.size();
            double asExtreme = 0;
            for (unsigned signs = 0; signs < choices; ++signs)
                asExtreme +=
                    imbalance([signs](std::size_t at) { return (signs >> at & 1U) != 0; }) >= seen ? 1 : 0;
            QVERIFY(near(wilcoxon(differences).p, asExtreme / choices));
        }
    }

    /// stats.friedmanchisquare of the columns.
    void friedmanIsSciPys() {
        const TestResult tied = friedman({{1, 2, 3}, {2, 2, 1}, {3, 4, 5}, {1, 3, 3}, {5, 6, 9}});
        QVERIFY(near(tied.statistic, 13.0 / 3) && near(tied.p, 0.1145588439926874));
        const TestResult small = friedman({{1, 2, 3, 4}, {1, 3, 2, 4}});
        QVERIFY(near(small.statistic, 5.4) && near(small.p, 0.1447435794148559) && near(small.effect, 0.9));
        QCOMPARE(friedman({{1, 1, 1}, {2, 2, 2}}).p, 1.0);
    }

    /// stats.t.interval(0.95, 4, mean, sem).
    void intervalsAreSciPys() {
        QVERIFY(std::isnan(geometricMeanOf(std::vector{2.0}).low));
        const Estimate mean = meanOf(std::vector{1.2, 1.5, 0.9, 1.1, 1.4});
        QVERIFY(near(mean.low, 0.923556783493338) && near(mean.high, 1.516443216506662));
        QVERIFY(near(geometricMeanOf(std::vector<double>{2, 8}).value, 4));
    }

    void holmStepsDownAndNeverFalls() {
        const std::vector<double> corrected = holm(std::vector{0.01, 0.04, 0.03, 0.005}, 4);
        QVERIFY(near(corrected[0], 0.03) && near(corrected[1], 0.06) && near(corrected[2], 0.06) &&
                near(corrected[3], 0.02));
    }

    void amdahlsShareIsFoundAgain() {
        const std::vector<double> cores{1, 2, 4, 8};
        std::vector<double> speedups(cores.size());
        std::ranges::transform(cores, speedups.begin(), [](double count) { return 1 / (0.2 + 0.8 / count); });
        QVERIFY(near(serialShare(cores, speedups), 0.2));
    }

    void conclusionsClaimNoMoreThanTheRunsShow() {
        VERIFY_CONTAINS(verdict(std::vector(4, std::vector<double>{3, 1, 2})), "too few");
        VERIFY_CONTAINS(verdict(std::vector(10, std::vector<double>{3, 1, 2})),
                        "b ranks best over 10 runs each. It beats all the others");
        VERIFY_CONTAINS(verdict(std::vector(10, std::vector<double>{1, 1, NAN})),
                        "beats c, but cannot be told from b");
        VERIFY_CONTAINS(verdict(std::vector(10, std::vector<double>{1, 1, 1})), "no difference");
    }

    void namesStayTextInEveryTable() {
        const Table table{"t", "T", {"name", "cost"}, {{"=<b>a_1 & 5%, \"b\"|", -1.5}}};
        QCOMPARE(toCsv(table), "\"name\",\"cost\"\n\"'=<b>a_1 & 5%, \"\"b\"\"|\",-1.5\n");
        QCOMPARE(toMarkdown(table),
                 "| name | cost |\n|---|--:|\n| =\\<b\\>a\\_1 \\& 5%, \"b\"\\| | -1.5 |\n");
        VERIFY_CONTAINS(QString::fromStdString(toLatex(table)),
                        "=\\textless{}b\\textgreater{}a\\_1 \\& 5\\%, "
                        "\\textquotedbl{}b\\textquotedbl{}\\textbar{} & -1.5 \\\\\n");
    }
};

SUITE(StatisticsTest)
#include "statistics_test.moc"
