#include "engine/device/random.hpp"

#include <Random123/philox.h>

namespace heuriscope {

RandomStream::Words RandomStream::philoxOnHost(Words counter, std::uint32_t keyLow, std::uint32_t keyHigh) {
    const auto out = r123::Philox4x32()({{counter.a, counter.b, counter.c, counter.d}}, {{keyLow, keyHigh}});
    return {out[0], out[1], out[2], out[3]};
}

}  // namespace heuriscope
