#include <random>

#include "engine/problems/formula/formula.hpp"
#include "engine/support/portable_math.hpp"
#include "engine/support/solo_lanes.hpp"
#include "tests/support/problems.hpp"

using namespace heuriscope;
using namespace heuriscope::test;

namespace {

using Vector = std::vector<double>;

/// As the literature writes them.
double textbook(std::string_view name, const Vector& z) {
    const auto n = static_cast<double>(z.size());
    const auto sum = [&z](auto term) {
        return std::transform_reduce(z.begin(), z.end(), 0.0, std::plus<>(), term);
    };
    const double squares = sum([](double x) { return x * x; });
    const double cosines = sum([](double x) { return std::cos(2 * kPi * x); });
    if (name == "sphere") return squares;
    if (name == "ackley")
        return -20 * std::exp(-0.2 * std::sqrt(squares / n)) - std::exp(cosines / n) + 20 + std::exp(1);
    if (name == "rastrigin") return 10 * n + squares - 10 * cosines;
    if (name == "schwefel")
        return 418.9828872724337 * n - sum([](double x) { return x * std::sin(std::sqrt(std::abs(x))); });
    if (name == "styblinski-tang")
        return sum([](double x) { return x * x * x * x - 16 * x * x + 5 * x; }) / 2;
    double product = 1;
    double valley = z.size() == 1 ? squared(z[0] - 1) : 0;
    for (std::size_t i = 0; i < z.size(); ++i) {
        product *= std::cos(z[i] / std::sqrt(i + 1));
        if (i > 0) valley += 100 * squared(z[i] - z[i - 1] * z[i - 1]) + squared(z[i - 1] - 1);
    }
    return name == "griewank" ? squares / 4000 - product + 1 : valley;
}

Vector randomPoint(const FunctionProblem& function, std::mt19937& random, double shrink = 1) {
    Vector x;
    for (const Interval& bound : function.bounds())
        x.push_back(
            static_cast<float>(shrink * std::uniform_real_distribution(bound.lower, bound.upper)(random)));
    return x;
}

double valueAt(const FunctionProblem& function, const Vector& x) {
    return function.valueOfScore(function.score(x));
}

double scoreInFloat(const FunctionProblem& function, const Vector& x) {
    const auto floats = [](const Vector& values) { return std::vector<float>(values.begin(), values.end()); };
    return errorOf(function.functionName().facts->function, SoloLanes{},
                   TestPoint<float>{floats(x).data(), floats(function.optimum()).data(),
                                    floats(function.frequencies()).data(), function.dimension()});
}

bool isClose(double value, double expected, double share) {
    return std::abs(value - expected) <= share * (1 + std::abs(expected));
}

/// The underlined text and the cause.
QString mistake(const std::string& formula, int dimension = 3) {
    try {
        static_cast<void>(parseFormula(formula, dimension));
    } catch (const FormulaError& error) {
        return QString::fromStdString("«" + formula.substr(error.first, error.end - error.first) + "» " +
                                      error.cause);
    }
    return {};
}

}  // namespace

class FunctionsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void functionsEqualTheirTextbookForms() {
        std::mt19937 random(1);
        for (const TestFunctionFacts& facts : testFunctions()) {
            for (const int dimension : {1, 2, 7, 33, 129, 10'000}) {
                const FunctionProblem function(FunctionName{&facts, dimension}.text());
                for (const double shrink : {1.0, 1.0, 0.1, 0.01}) {
                    const Vector x = randomPoint(function, random, shrink);
                    QVERIFY2(isClose(valueAt(function, x), textbook(facts.name, x), 1e-10),
                             function.name().c_str());
                    QVERIFY2(isClose(scoreInFloat(function, x), function.score(x), 1e-4),
                             function.name().c_str());
                }
                QVERIFY(isClose(textbook(facts.name, function.optimum()), function.leastValue().value(),
                                1e-9 * dimension));
            }
        }
    }

    void aShiftMovesTheOptimumWithinTheDomain() {
        std::mt19937 random(2);
        for (const TestFunctionFacts& facts : testFunctions()) {
            const FunctionProblem shifted(FunctionName{&facts, 50, true}.text());
            QVERIFY(std::ranges::all_of(shifted.optimum(),
                                        [&](double at) { return std::abs(at) < facts.reach; }));
            QVERIFY(shifted.optimum() != FunctionProblem(FunctionName{&facts, 50, true, 2}.text()).optimum());
            Vector x = randomPoint(shifted, random, 0.05);
            Vector z = x;
            for (int i = 0; i < 50; ++i) {
                x[i] += shifted.optimum()[i];
                z[i] += facts.optimum;
            }
            QVERIFY(isClose(valueAt(shifted, x),
                            textbook(facts.name, z) + (facts.name == "griewank" ? -180 : 0), 1e-10));
        }
    }

    void noPointOfAShiftedSchwefelIsAsGoodAsItsOptimum() {
        for (std::uint64_t seed = 0; seed < 20; ++seed) {
            const FunctionProblem function("shifted-schwefel:1:" + std::to_string(seed));
            for (int x = -500; x <= 500; ++x)
                QVERIFY(std::abs(x - function.optimum()[0]) < 20 || function.score(Vector{1.0 * x}) > 20);
        }
    }

    void aFloatStillSeesTinyErrors() {
        for (const char* name : {"griewank:9", "rastrigin:9", "ackley:9"}) {
            const FunctionProblem function(name);
            const Vector x(9, 1e-9);
            QVERIFY(function.score(x) > 0 &&
                    std::abs(scoreInFloat(function, x) / function.score(x) - 1) < 1e-5);
        }
    }

    void costsKeepTheOrderOfRealsAndPutTheRestLast() {
        const Vector rising{-1e308, -2.5, -5e-324, 0, 5e-324, 1, 1e308};
        QVERIFY(std::ranges::is_sorted(rising, std::less_equal<>(),
                                       [](double value) { return costOfReal(value); }));
        for (const double value : rising) QVERIFY(realOfCost(costOfReal(value)) == value);
        QCOMPARE(costOfReal(-0.0), costOfReal(0));
        for (const double value : {std::nan(""), -std::nan(""), HUGE_VAL, -HUGE_VAL})
            QCOMPARE(costOfReal(value), kInfiniteCost);
    }

    void roughPowersHaveFourDigits() {
        for (const double base : {1e-300, 3e-9, 0.5, 1.0, 7.0, 4e12}) {
            for (const float exponent : {0.0F, 0.1F, 0.77F, 1.0F})
                QVERIFY(std::abs(roughPower(base, exponent) / std::pow(base, exponent) - 1) < 1e-4);
        }
    }

    void typedFormulasEqualTheBuiltInFunctions() {
        std::mt19937 random(3);
        for (const auto& [name, formula] : std::initializer_list<std::pair<std::string, const char*>>{
                 {"rastrigin", "10*n + sum(x[i]^2 - 10*cos(2*pi*x[i]))"},
                 {"griewank", "sum(x[i]**2)/4000 − prod(cos(x[i]/sqrt(i+1))) + 1"},
                 {"ackley", "-20*exp(-.2*sqrt(sum(x[i]^2)/n))\n - exp(sum(cos(2·π·x[i]))/n) + 20 + e"},
                 {"rosenbrock", "sum(100*(x[i+1]-x[i]^2)^2 + (x[i]-1)^2)"},
                 {"rosenbrock", "sum(k = 1..n-1, 100*(x[k]-x[k-1]^2)^2 + (x[k-1]-1)^2)"}}) {
            for (const char* dimension : {":2", ":300"}) {
                const FunctionProblem typed(std::string("formula") + dimension, formula, "-5:5");
                const Vector x = randomPoint(typed, random);
                QVERIFY2(isClose(valueAt(typed, x), textbook(name, x), 1e-12), formula);
            }
        }
    }

    void formulasFollowTheRulesOfArithmetic() {
        const auto value = [](const char* formula) {
            return FunctionProblem("formula:4", formula, "0:9").score(Vector{2, 3, 5, 7});
        };
        QCOMPARE(value("-x[0]^2"), -4.0);
        QCOMPARE(value("x[0]^x[1]^2"), 512.0);
        QCOMPARE(value("x[0]^-1 + 1/2 + 1e1"), 11.0);
        QCOMPARE(value("x[3] - x[2] - 8/x[0]/2"), 0.0);
        QCOMPARE(value("max(x[n-1], 1) * min(x[0], 9) + mod(x[3], 4)"), 17.0);
        QCOMPARE(value("sum(x[2*i] * x[2*i+1])"), 41.0);
        QCOMPARE(value("sum(i * x[n-1-i])"), 17.0);
        QCOMPARE(value("sum(sum(j = 0..i, x[j])^2)"), 4.0 + 25 + 100 + 289);
        QCOMPARE(value("sum(sum(j = i+1..n-1, x[i]*x[j]))"), 101.0);
        QCOMPARE(value("prod(j = 3..1, x[j+9]) + sum(k = 1..1000, k)"), 500'501.0);
        QVERIFY(std::isnan(value("max(0, sqrt(-x[0]))")) && std::isnan(value("min(sqrt(-x[0]), 0)")));
    }

    void mistakesArePointedOut() {
        QCOMPARE(mistake("sum(x[i]^2"), "«(» this bracket is never closed");
        QCOMPARE(mistake("2 x[0]"), "«x» expected an operator such as + or *, not 'x'");
        QCOMPARE(mistake("x[0] +"), "«+» a number, x[…] or a function must follow this");
        QCOMPARE(mistake("π*coss(x[0])"), "«coss» there is no function 'coss'");
        QCOMPARE(mistake("1 + x[3]"), "«x[3]» this reaches x[3], but the variables are x[0] to x[2]");
        QCOMPARE(mistake("x[i]"), "«i» i has a value only inside sum(…) or prod(…)");
        QCOMPARE(mistake("x[0] + log(0)"), "«log(0)» this has no finite value");
        QCOMPARE(mistake("x[0]²"), "«²» '²' has no meaning in a formula");
        VERIFY_CONTAINS(mistake("sum(j = 0..n, x[j])"), "«x[j]» this reaches x[3]");
        VERIFY_CONTAINS(mistake("sum(sum(j = 0..i, x[j-i]))"), "reaches x[-2]");
        VERIFY_CONTAINS(mistake("sum(x[i/2])"), "«i/2» this must be whole");
        VERIFY_CONTAINS(mistake("sum(sum(x[i]))"), "needs its own range");
        VERIFY_CONTAINS(mistake("sum(x[i+3])"), "there is no i");
        VERIFY_CONTAINS(mistake("pow(x[0])"), "«pow» pow takes two arguments");
        VERIFY_CONTAINS(mistake("x[0]; exit(1)"), "«;»");
        VERIFY_CONTAINS(mistake(" "), "type a formula");
        VERIFY_CONTAINS(mistake(std::string(900, '(')), "nested over 50 deep");
        VERIFY_CONTAINS(mistake("sum(sum(j=0..n-1, sum(k=0..n-1, x[k])))", 1000), "200 million terms");
        VERIFY_CONTAINS(refusal([] { static_cast<void>(parseFormula("π +\n π*w", 2)); }),
                        "formula, line 2, column 4: 'w' is unknown");
    }

    void jumbledFormulasAreEvaluatedOrRefused() {
        const std::vector<std::string> parts{
            "x[i]", "x[1]", "x[i-j]", "sum(", "prod(j=0..i,", "(", ")", ")", "+", "-",
            "*",    "^",    "2",      "i",    "cos(",         ","};
        std::mt19937 random(4);
        int accepted = 0;
        for (int trial = 0; trial < 20'000; ++trial) {
            std::string formula;
            for (int part = 0; part <= trial % 9; ++part) formula += parts[random() % parts.size()];
            if (!mistake(formula).isEmpty()) continue;
            ++accepted;
            const Vector guarded{NAN, 1, 1, 1, NAN};
            const Vector plain{0, 1, 1, 1, 0};
            const Formula parsed = parseFormula(formula, 3);
            QCOMPARE(costOfReal(parsed.score(&guarded[1])), costOfReal(parsed.score(&plain[1])));
        }
        QVERIFY(accepted > 100);
    }

    void namesAndBoundsAreChecked() {
        const auto message = [](const char* name, const char* formula = "", const char* bounds = "") {
            return refusal([&] { static_cast<void>(FunctionProblem(name, formula, bounds)); });
        };
        VERIFY_CONTAINS(message("sphere"), "a dimension from 1 to 10000, as in sphere:32");
        VERIFY_CONTAINS(message("sphere:10001"), "a dimension from 1 to 10000");
        VERIFY_CONTAINS(message("sphere:3", "x[0]"), "solve formula:3");
        VERIFY_CONTAINS(message("formula:3", "x[0]"), "needs bounds");
        VERIFY_CONTAINS(message("formula:3", "x[0]", "0:1, 5:-5"),
                        "the bounds of x[1] are reversed: 5 is above -5");
        VERIFY_CONTAINS(message("formula:3", "x[0]", "0:inf"),
                        "the bounds of x[0] must be finite numbers, not 'inf'");
        VERIFY_CONTAINS(message("formula:1", "x[0]", "0:1,0:1"), "bounds for 2 variables");
        QCOMPARE(FunctionProblem("formula:3", "x[0]", "0:1, 2:2").bounds().back().lower, 2.0);
        QVERIFY(namesFunction("shifted-ackley:0") && !namesFunction("ackley.tsp") &&
                !namesFunction("./ackley:2"));
    }
};

SUITE(FunctionsTest)
#include "functions_test.moc"
