// What moves do to the order of a route. gains.hpp says what they cost.
//
// Positions 0 and n hold the depot and never change. Edge e joins positions e and e + 1.
#pragma once

#include <cstdint>

#include "engine/problems/routing/routing_problem.hpp"

namespace heuriscope {

/// In the order that VND tries them.
enum class Neighbourhood { swap, twoOpt, orOpt1, orOpt2, orOpt3 };
inline constexpr int kNeighbourhoods = 5;

inline constexpr NameTable<Neighbourhood, kNeighbourhoods> kNeighbourhoodNames{
    {{"swap", Neighbourhood::swap},
     {"2-opt", Neighbourhood::twoOpt},
     {"or-opt 1", Neighbourhood::orOpt1},
     {"or-opt 2", Neighbourhood::orOpt2},
     {"or-opt 3", Neighbourhood::orOpt3}}};

/// A bit for each, in their order. All five by default.
struct NeighbourhoodSet {
    static constexpr unsigned kAll = (1U << kNeighbourhoods) - 1;

    unsigned bits = kAll;

    HS_PORTABLE static NeighbourhoodSet only(Neighbourhood one) { return {1U << static_cast<int>(one)}; }
    [[nodiscard]] HS_PORTABLE NeighbourhoodSet with(NeighbourhoodSet more) const {
        return {bits | more.bits};
    }
    [[nodiscard]] HS_PORTABLE NeighbourhoodSet without(NeighbourhoodSet some) const {
        return {bits & ~some.bits};
    }

    [[nodiscard]] HS_PORTABLE bool isEmpty() const { return bits == 0; }
    [[nodiscard]] HS_PORTABLE bool has(Neighbourhood one) const { return (bits & only(one).bits) != 0; }
    /// Or-opt of one to three cities.
    [[nodiscard]] HS_PORTABLE bool relocates(int cities) const {
        return (bits & only(Neighbourhood::twoOpt).bits << cities) != 0;
    }

    [[nodiscard]] HS_PORTABLE int size() const {
        int count = 0;
        for (int index = 0; index < kNeighbourhoods; ++index) count += (bits >> index & 1U) != 0 ? 1 : 0;
        return count;
    }
    HS_PORTABLE Neighbourhood operator[](int place) const {
        int index = 0;
        while ((bits >> index & 1U) == 0 || place-- > 0) ++index;
        return static_cast<Neighbourhood>(index);
    }
};

/// Positions `first` to `last`, both included.
struct Segment {
    int first = 0;
    int last = 0;

    [[nodiscard]] HS_PORTABLE int size() const { return last - first + 1; }
};

/// Two segments trade places, either of them reversed if asked; what lies between them stays in order.
/// Every move and kick is one of these. The front segment may be empty.
struct Splice {
    Segment front;
    Segment back;
    bool reverseFront = false;
    bool reverseBack = false;

    [[nodiscard]] HS_PORTABLE Segment span() const { return {front.first, back.last}; }

    /// Where the city that ends up at `position` comes from.
    [[nodiscard]] HS_PORTABLE int source(int position) const {
        const int intoBack = position - front.first;
        if (intoBack < back.size()) return reverseBack ? back.last - intoBack : back.first + intoBack;
        const int fromEnd = back.last - position;
        if (fromEnd < front.size()) return reverseFront ? front.first + fromEnd : front.last - fromEnd;
        return position - back.size() + front.size();
    }

    static constexpr int kCuts = 4;

    /// The removed edges in order. Neighbouring cuts may be the same edge.
    [[nodiscard]] HS_PORTABLE int cut(int index) const {
        if (index < 2) return index == 0 ? front.first - 1 : front.last;
        return index == 2 ? back.first - 1 : back.last;
    }
};

/// A local-search move in 64 bits, so that the best of many is cheap to find across threads.
class Move {
public:
    Move() = default;

    /// 2-opt.
    HS_PORTABLE static Move reversal(Segment segment) { return {Kind::reversal, segment, 0}; }
    /// The cities at two positions trade places; `first` is the lower.
    HS_PORTABLE static Move swap(int first, int second) { return {Kind::swap, {first, second}, 0}; }
    /// Or-opt: the segment goes into edge `gap`, which must not touch it.
    HS_PORTABLE static Move relocation(Segment segment, int gap, bool reversed) {
        return {reversed ? Kind::reversedRelocation : Kind::relocation, segment, gap};
    }

    [[nodiscard]] HS_PORTABLE Splice splice() const {
        const auto kind = static_cast<Kind>(code_ >> 3 * kBits);
        const Segment segment{field(2), field(1)};
        if (kind == Kind::reversal) return {{segment.first, segment.first - 1}, segment, false, true};
        if (kind == Kind::swap) return {{segment.first, segment.first}, {segment.last, segment.last}};
        const int gap = field(0);
        const bool reversed = kind == Kind::reversedRelocation;
        if (gap > segment.last) return {segment, {segment.last + 1, gap}, reversed, false};
        return {{gap + 1, segment.first - 1}, segment, false, reversed};
    }

    [[nodiscard]] HS_PORTABLE bool isSwap() const {
        return static_cast<Kind>(code_ >> 3 * kBits) == Kind::swap;
    }

    HS_PORTABLE bool operator<(const Move& other) const { return code_ < other.code_; }

private:
    enum class Kind { reversal, swap, relocation, reversedRelocation };
    static constexpr int kBits = 20;
    static_assert(kMostCities < 1 << kBits);

    HS_PORTABLE Move(Kind kind, Segment segment, int gap)
        : code_(placed(static_cast<int>(kind), 3) | placed(segment.first, 2) | placed(segment.last, 1) |
                placed(gap, 0)) {}

    HS_PORTABLE static std::uint64_t placed(int value, int index) {
        return static_cast<std::uint64_t>(value) << index * kBits;
    }
    [[nodiscard]] HS_PORTABLE int field(int index) const {
        return static_cast<int>(code_ >> index * kBits) & ((1 << kBits) - 1);
    }

    std::uint64_t code_ = 0;
};

/// A move and its change in cost. Ties go by the move, never by who found it first, so that the best
/// is the same however the work was shared out.
struct alignas(16) Candidate {
    Cost change = 0;
    Move move;

    [[nodiscard]] HS_PORTABLE bool improves() const { return change < 0; }

    HS_PORTABLE bool operator<(const Candidate& other) const {
        return change < other.change || (change == other.change && move < other.move);
    }

    HS_PORTABLE void keepBetter(const Candidate& other) {
        if (other < *this) *this = other;
    }
};

}  // namespace heuriscope
