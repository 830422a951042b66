#pragma once

namespace heuriscope {

/// Where some of a cooperative launch's blocks meet. Unlike a grid's barrier, it holds up no others.
class BlockBarrier {
public:
    /// `arrivals` starts at 0.
    __device__ BlockBarrier(unsigned* arrivals, int blocks) : arrivals_(arrivals), blocks_(blocks) {}

    /// Meeting takes about a microsecond, so work that needs no other block can go between this and wait().
    __device__ void arrive() {
        __syncthreads();
        expected_ += blocks_;
        if (blocks_ > 1 && threadIdx.x == 0)
            asm volatile("red.release.gpu.global.add.u32 [%0], 1;" : : "l"(arrivals_) : "memory");
    }

    /// After it, this block sees what all wrote before they arrived.
    __device__ void wait() const {
        if (blocks_ == 1) return;
        // Not the thread that arrived, whose warp lost time to its fence.
        if (threadIdx.x == blockDim.x - 1) {
            unsigned arrived = 0;
            do {
                asm volatile("ld.acquire.gpu.global.u32 %0, [%1];"
                             : "=r"(arrived)
                             : "l"(arrivals_)
                             : "memory");
            } while (arrived < expected_);
        }
        __syncthreads();
    }

private:
    unsigned* arrivals_;
    unsigned blocks_;
    unsigned expected_ = 0;
};

}  // namespace heuriscope
