#include "heuriscope/gpu_decoder.cuh"
#include "tests/library/decoder.hpp"

heuriscope::GpuDecoder heuriscope::test::misplacedOnGpu() {
    return onGpu(Misplaced{});
}
