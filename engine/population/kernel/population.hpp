// Islands of individuals in a device's memory, as kernels and CPU threads see them.
//
// NVRTC compiles the headers of this folder too, so they include no more than nvrtc_prelude.cuh allows.
#pragma once

#include <cstddef>
#include <cstring>

#include "engine/core/cost.hpp"
#include "engine/population/kernel/role.hpp"

namespace heuriscope {

/// What an individual carries besides its genes and cost.
struct alignas(16) Tag {
    Role role = Role::mutant;
    float traits[2] = {};  ///< A rule's own, such as self-adapted parameters. Zero at first.
};

/// What a rule needs to know of its parents' order.
enum class Ranking { none, leader, all };

/// When a child takes the place of the individual that it was made for.
enum class Replacement { always, ifNoWorse, ifBetter };

struct SelectionPolicy {
    Ranking ranking = Ranking::none;
    Replacement replacement = Replacement::always;
    int elite = 0;  ///< The best of each island, copied to its first places.
};

/// Rows of constants, with an entry for each gene.
enum class Constant { lower, upper, optimum, frequency };
inline constexpr int kConstantRows = 4;

/// Members `first` to `end` − 1 of every island, in one generation.
struct OffspringRange {
    std::int64_t generation = 0;
    int first = 0;
    int end = 0;
};

/// An entry of an island's order is a member. A resident kernel stamps the bits above with the generation.
inline constexpr int kMemberBits = 20;
inline constexpr int kMemberMask = (1 << kMemberBits) - 1;

/// Generation 0 is the random start. Each is bred from the one before, so two are kept, in turn.
struct Population {
    std::uint64_t seed = 0;
    int islands = 1;
    int size = 0;  ///< Of each island.
    int genes = 0;
    int rowBytes = 0;  ///< A multiple of 16.
    bool inDouble = false;
    bool ordinal = false;  ///< Only the order of an individual's genes matters.
    CostScale scale;
    SelectionPolicy policy;

    std::byte* rows = nullptr;
    Cost* costs = nullptr;
    Tag* tags = nullptr;
    int* order = nullptr;             ///< Each island's members, best first, as far as the policy asks.
    std::int64_t* freshAt = nullptr;  ///< The generation in which each island last began at random.
    const std::byte* constants = nullptr;

    [[nodiscard]] HS_PORTABLE int count() const { return islands * size; }
    [[nodiscard]] HS_PORTABLE int slot(std::int64_t generation, int island, int member = 0) const {
        return (static_cast<int>(generation & 1) * islands + island) * size + member;
    }
    [[nodiscard]] HS_PORTABLE std::byte* row(int slot) const {
        return rows + std::ptrdiff_t{slot} * rowBytes;
    }
    [[nodiscard]] HS_PORTABLE int* orderOf(int island) const { return order + slot(0, island); }

    /// Does not sync.
    template <class Team>
    HS_PORTABLE void copyRow(Team team, std::byte* to, const std::byte* from) const {
        if constexpr (Team::kSolo) {
            std::memcpy(to, from, rowBytes);
        } else {
            team.forEach(0, rowBytes / 4, [=](int word) {
                reinterpret_cast<int*>(to)[word] = reinterpret_cast<const int*>(from)[word];
            });
        }
    }

    /// For work that is too light to be compiled for each precision.
    [[nodiscard]] HS_PORTABLE double gene(const std::byte* row, int index) const {
        return inDouble ? reinterpret_cast<const double*>(row)[index]
                        : reinterpret_cast<const float*>(row)[index];
    }
    HS_PORTABLE void setGene(std::byte* row, int index, double value) const {
        if (inDouble) {
            reinterpret_cast<double*>(row)[index] = value;
        } else {
            reinterpret_cast<float*>(row)[index] = static_cast<float>(value);
        }
    }

    [[nodiscard]] HS_PORTABLE std::ptrdiff_t offsetOf(Constant constant) const {
        return static_cast<std::ptrdiff_t>(constant) * rowBytes;
    }

    /// Whether a child of this cost gives way to the individual that it was made for.
    [[nodiscard]] HS_PORTABLE bool rejects(Cost child, Cost parent) const {
        // An individual with no value must be free to wander.
        const bool tiesLose = policy.replacement == Replacement::ifBetter && parent != kInfiniteCost;
        return child > parent || (child == parent && tiesLose);
    }
};

}  // namespace heuriscope
