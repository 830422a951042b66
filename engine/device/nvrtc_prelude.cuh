// NVRTC comes without the standard library's headers and cuRAND's. This stands in for the little of them that
// our kernels use.
#pragma once

namespace std {

using int32_t = int;
using uint32_t = unsigned;
using int64_t = long;
using uint64_t = unsigned long;
using ptrdiff_t = long;
enum class byte : unsigned char {};

using ::fabs;
using ::fmod;
using ::frexp;
using ::isnan;
using ::ldexp;
using ::memcpy;
using ::sqrt;

}  // namespace std

/// Philox4x32-10, by Salmon, Moraes, Dror and Shaw.
__device__ inline uint4 curand_Philox4x32_10(uint4 words, uint2 key) {
#pragma unroll
    for (int round = 0; round < 10; ++round) {
        const std::uint64_t one = std::uint64_t{0xD2511F53} * words.x;
        const std::uint64_t other = std::uint64_t{0xCD9E8D57} * words.z;
        words = {static_cast<unsigned>(other >> 32) ^ words.y ^ key.x, static_cast<unsigned>(other),
                 static_cast<unsigned>(one >> 32) ^ words.w ^ key.y, static_cast<unsigned>(one)};
        key = {key.x + 0x9E3779B9, key.y + 0xBB67AE85};
    }
    return words;
}
