#pragma once

#include "engine/device/random.hpp"
#include "engine/support/portable_math.hpp"

namespace heuriscope {

/// A random number for each gene of one child, in any order: a hash of the gene's index, keyed by 64 bits of
/// the child's Philox stream. A Philox block for every few genes would cost more than the rest of the rule.
class GeneRandom {
public:
    HS_PORTABLE explicit GeneRandom(RandomStream& random) : start_(random.bits()), twist_(random.bits()) {}

    [[nodiscard]] HS_PORTABLE std::uint32_t bits(int gene) const {
        // The multipliers and shifts are those of Wellons's triple32.
        std::uint32_t word = start_ + static_cast<std::uint32_t>(gene);
        word = (word ^ word >> 17) * 0xED5AD4BBU + twist_;
        word = (word ^ word >> 11) * 0xAC4C1B51U;
        word = (word ^ word >> 15) * 0x31848BABU;
        return word ^ word >> 14;
    }

    /// From 0 up to, but not including, 1.
    template <class Real>
    [[nodiscard]] HS_PORTABLE Real uniform(int gene) const {
        constexpr int kDropped = kIsDouble<Real> ? 1 : 8;
        return static_cast<Real>(static_cast<int>(bits(gene) >> kDropped)) *
               static_cast<Real>(kIsDouble<Real> ? 0x1p-31 : 0x1p-24);
    }

    /// What happens() takes for a probability.
    HS_PORTABLE static int odds(float probability) { return static_cast<int>(probability * 0x1p24F); }
    [[nodiscard]] HS_PORTABLE bool happens(int gene, int odds) const {
        return static_cast<int>(bits(gene) >> 8) < odds;
    }

private:
    std::uint32_t start_;
    std::uint32_t twist_;
};

/// Three members that differ from each other and from the target.
struct Donors {
    int first = 0;
    int second = 0;
    int third = 0;
};

/// Boiani and Parpinelli's cyclic generator, on the ring of the other members, so that it needs no retries.
HS_PORTABLE Donors cyclicDonors(RandomStream& random, int size, int target) {
    const int ring = size - 1;
    const auto onward = [&](int place) {
        place += random.between(1, ring / 3);
        return place < ring ? place : place - ring;
    };
    const auto memberAt = [=](int place) { return place < target ? place : place + 1; };
    const int first = random.below(ring);
    const int second = onward(first);
    return {memberAt(first), memberAt(second), memberAt(onward(second))};
}

/// Draws again until they differ.
HS_PORTABLE Donors retriedDonors(RandomStream& random, int size, int target) {
    const auto draw = [&](int taken, int alsoTaken) {
        int member = target;
        while (member == target || member == taken || member == alsoTaken) member = random.below(size);
        return member;
    };
    const int first = draw(target, target);
    const int second = draw(first, target);
    return {first, second, draw(first, second)};
}

}  // namespace heuriscope
