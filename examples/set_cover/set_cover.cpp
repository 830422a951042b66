// Set cover by BRKGA: choose the fewest of 81 points so that each of 1,080 Steiner triples holds one.
// The optimum is 61 (Fulkerson, Nemhauser and Trotter's A81). nvcc builds this for the GPU, g++ for the CPU.
#include <cstdio>
#include <heuriscope/brkga.hpp>

#ifdef __CUDACC__
#include <heuriscope/gpu_decoder.cuh>
#define PORTABLE __host__ __device__
#else
#define PORTABLE
#endif

constexpr int kPoints = 81;

/// Three points are a triple when their base-3 digits add up to a multiple of 3 in every place.
PORTABLE int thirdOfTriple(int one, int other) {
    int third = 0;
    for (int place = 1; place < kPoints; place *= 3)
        third += (6 - one / place % 3 - other / place % 3) % 3 * place;
    return third;
}

/// Starts with every point, and drops each in the order of the keys unless a triple needs it.
struct Decoder {
    PORTABLE double operator()(const float* keys) const {
        bool settled[kPoints] = {};
        int dropped[kPoints] = {};
        for (int count = 0;; ++count) {
            int next = -1;
            for (int point = 0; point < kPoints; ++point) {
                if (!settled[point] && (next < 0 || keys[point] < keys[next])) next = point;
            }
            if (next < 0) return kPoints - count;
            for (int earlier = 0; earlier < count; ++earlier)
                settled[thirdOfTriple(dropped[earlier], next)] = true;
            settled[next] = true;
            dropped[count] = next;
        }
    }
};

heuriscope::Brkga start(const heuriscope::BrkgaOptions& options) {
#ifdef __CUDACC__
    if (heuriscope::Brkga::hasGpu()) return {options, heuriscope::onGpu(Decoder{})};
#endif
    return {options, [](std::span<const float> keys) { return Decoder{}(keys.data()); }};
}

int main() {
    heuriscope::Brkga brkga = start({.keys = kPoints, .islands = 3});
    for (int round = 1; round <= 6; ++round) {
        brkga.evolve(20);
        brkga.exchangeElite(2);
        if (round == 3) brkga.reset();
    }
    std::printf("A cover of %.0f points, found on %s\n", brkga.bestIndividual().cost, brkga.device().c_str());
}
