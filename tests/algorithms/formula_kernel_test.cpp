// NVRTC needs no GPU, so this runs wherever there is a toolkit.
#include "engine/population/backends/formula_kernel.hpp"

#include "tests/support/problems.hpp"

using namespace heuriscope;

class FormulaKernelTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyRuleCompilesWithEveryPartOfTheLanguage() {
        std::string formula =
            "-sum(x[i]^3 / prod(j = 0..i, sum(k = j..i, x[k-j]*k))) + prod(1.5) - x[0]^2.5 + sum(k = 2..1, "
            "k)";
        for (const char* name : {"abs", "sqrt", "exp", "log", "ln", "log2", "log10", "sin", "cos", "tan",
                                 "asin", "acos", "atan", "sinh", "cosh", "tanh", "floor", "ceil", "round"})
            formula += std::string("+") + name + "(x[1])";
        for (const char* name : {"pow", "atan2", "mod", "min", "max"})
            formula += std::string("+") + name + "(x[1], 1e300)";
        formula = "maximise " + formula + " + sum(if(0 < t <= x or not y = z, t, 1))" +
                  " subject to all(x[i] < x[i+1]), x != 1 and y = 2 or z >= 0 integer x[1..2]";
        const DataTable table{2, {{"t", {1, 2}}}};
        bool inDouble = false;
        for (const RuleSource rule : {RuleSource{"engine/algorithms/brkga/rule.hpp", "BrkgaRule"},
                                      {"engine/algorithms/de/rule.hpp", "DeRule"},
                                      {"engine/algorithms/boa/rule.hpp", "BoaRule"},
                                      {"engine/algorithms/cma_es/rule.hpp", "SampledPointsRule"},
                                      {"engine/algorithms/ga/rule.hpp", "GaRule"},
                                      {"engine/algorithms/pso/rule.hpp", "PsoRule"},
                                      {"engine/algorithms/sa/rule.hpp", "SaRule"},
                                      {"engine/algorithms/l_shade/rule.hpp", "LShadeRule"}}) {
            try {
                const KernelImage image =
                    compileKernel(formulaKernel(parseFormula(formula, 5, table), rule, inDouble, 75));
                QVERIFY(image.machineCode.starts_with("\177ELF") &&
                        image.machineCode.find(image.symbol) != std::string::npos);
            } catch (const DeviceError& error) {
                if (std::string_view(error.what()).starts_with("a formula on a GPU needs"))
                    QSKIP(error.what());
                QFAIL(error.what());
            }
            inDouble = !inDouble;
        }
    }
};

SUITE(FormulaKernelTest)
#include "formula_kernel_test.moc"
