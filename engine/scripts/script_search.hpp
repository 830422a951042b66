#pragma once

#include "engine/core/search.hpp"

namespace heuriscope {

/// A search that has no solution until it has searched. That part of its set-up counts as search time.
class SearchesInSetUp {
public:
    virtual ~SearchesInSetUp() = default;
    [[nodiscard]] virtual double secondsSearched() const = 0;
};

/// Runs the script that the set-up's algorithm stands for, up to its first yield. Throws InputError.
std::unique_ptr<Search> makeScriptSearch(const SearchSetup& setup, Device& device);

}  // namespace heuriscope
