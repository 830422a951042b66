#pragma once

#include <array>
#include <numeric>
#include <utility>
#include <vector>

#include "engine/core/solution.hpp"

namespace heuriscope {

/// Paths that share no city, and are joined end to end. At first each city is a path.
class DisjointPaths {
public:
    explicit DisjointPaths(int size) : links_(size, {-1, -1}), otherEnd_(size), count_(size) {
        std::iota(otherEnd_.begin(), otherEnd_.end(), 0);
    }

    [[nodiscard]] int count() const { return count_; }
    [[nodiscard]] City otherEnd(City end) const { return otherEnd_[end]; }
    [[nodiscard]] bool isEnd(City city) const { return links_[city][1] < 0; }
    /// Whether the edge gives no city a third edge and closes no subtour.
    [[nodiscard]] bool mayJoin(City one, City other) const {
        return isEnd(one) && isEnd(other) && otherEnd_[one] != other;
    }

    void join(City one, City other) {
        links_[one][links_[one][0] < 0 ? 0 : 1] = other;
        links_[other][links_[other][0] < 0 ? 0 : 1] = one;
        const City first = otherEnd_[one];
        const City last = otherEnd_[other];
        otherEnd_[first] = last;
        otherEnd_[last] = first;
        --count_;
    }

    [[nodiscard]] std::vector<City> pathFrom(City end) const {
        std::vector<City> path;
        for (City city = end, before = -1; city >= 0;) {
            path.push_back(city);
            before = std::exchange(city, links_[city][links_[city][0] == before ? 1 : 0]);
        }
        return path;
    }

private:
    std::vector<std::array<City, 2>> links_;
    std::vector<City> otherEnd_;  ///< Of the path that a city ends.
    int count_;
};

}  // namespace heuriscope
