// The CPU peer: pagmo's DE/rand/1/bin on Griewank, with 1,000 individuals of 100 variables, on one thread.
#include <chrono>
#include <cstdio>
#include <pagmo/algorithms/de.hpp>
#include <pagmo/population.hpp>
#include <pagmo/problems/griewank.hpp>

// NOLINTNEXTLINE(bugprone-exception-escape): a failure here can only be reported by ending.
int main() {
    constexpr unsigned kGenerations = 1000;
    constexpr unsigned kRandOneBinomial = 7;
    const pagmo::population start(pagmo::griewank(100), 1000, 1);
    const auto began = std::chrono::steady_clock::now();
    const pagmo::population end = pagmo::de(kGenerations, 0.5, 0.3, kRandOneBinomial, 0, 0, 1).evolve(start);
    const std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - began;
    std::printf("%.0f µs a generation, error %g\n", time.count() / kGenerations, end.champion_f()[0]);
}
