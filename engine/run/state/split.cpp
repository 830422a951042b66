#include "engine/run/state/split.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "engine/support/errors.hpp"
#include "engine/support/text.hpp"

namespace heuriscope {
namespace {

constexpr int kLargestNumber = 1'000'000;
constexpr std::size_t kMostIslands = 4096;

}  // namespace

Split parseSplit(std::string_view text) {
    if (text == "auto" || text == "even" || text == "speed") return {};
    const auto refuse = [text] {
        return InputError(
            "a split is auto, even, speed, or a whole share for each of 2 to 4096 workers, such as 3,1; "
            "not " +
            inQuotes(text));
    };
    const auto numberIn = [&](std::string_view digits) {
        const auto number = parseInteger(digits);
        if (!number || *number < 1 || *number > kLargestNumber) throw refuse();
        return static_cast<int>(*number);
    };
    Split shares;
    for (const std::string_view share : split(text, ',')) {
        const auto slash = share.find('/');
        shares.push_back({numberIn(share.substr(0, slash)),
                          slash == std::string_view::npos ? 1 : numberIn(share.substr(slash + 1))});
    }
    if (shares.size() < 2 || shares.size() > kMostIslands) throw refuse();
    if (std::ranges::count(shares, 1, &Share::lag) == 0)
        throw InputError("in the split " + inQuotes(text) + ", one worker must have no lag");
    return shares;
}

std::string toText(const Split& split) {
    std::string text;
    for (const auto& [weight, lag] : split)
        text +=
            (text.empty() ? "" : ",") + std::to_string(weight) + (lag > 1 ? "/" + std::to_string(lag) : "");
    return text;
}

std::vector<int> divide(int total, const Split& split, int fewest) {
    std::int64_t weights = 0;
    for (const Share& share : split) weights += share.weight;
    if (weights <= 0) throw std::logic_error("a split needs a share with weight");
    // How far each is below its exact part, in whole numbers so that every machine agrees.
    std::vector<std::int64_t> owed;
    std::vector<int> sizes;
    for (const Share& share : split) {
        const std::int64_t exact = std::int64_t{total} * share.weight;
        sizes.push_back(std::max(static_cast<int>(exact / weights), fewest));
        owed.push_back(exact - sizes.back() * weights);
    }
    for (int given = std::reduce(sizes.begin(), sizes.end()); given != total;) {
        const int step = given < total ? 1 : -1;
        std::size_t chosen = sizes.size();
        for (std::size_t at = 0; at < sizes.size(); ++at) {
            if (sizes[at] + step >= fewest &&
                (chosen == sizes.size() || step * owed[at] > step * owed[chosen]))
                chosen = at;
        }
        sizes.at(chosen) += step;
        owed[chosen] -= step * weights;
        given += step;
    }
    return sizes;
}

Split splitBySpeed(int total, std::span<const double> speeds, int fewest) {
    const double fastest = std::ranges::max(speeds);
    Split split;
    for (const double speed : speeds)
        split.push_back({std::max(1, static_cast<int>(kLargestNumber * speed / fastest))});
    // A handful of individuals cannot do what an algorithm's shares and counts ask of them.
    constexpr int kLeastOfAnEvenShare = 16;
    fewest = std::max(fewest, total / static_cast<int>(speeds.size()) / kLeastOfAnEvenShare);
    for (std::size_t at = 0; const int size : divide(total, split, fewest)) split[at++].weight = size;
    return split;
}

void addLags(Split& split, std::span<const double> speeds) {
    constexpr double kTolerance = 0.3;  // Of one iteration of the fastest, for the noise in a short trial.
    const auto secondsOf = [&](std::size_t at) { return split[at].weight / speeds[at]; };
    const double pace = secondsOf(std::ranges::max_element(speeds) - speeds.begin());
    for (std::size_t at = 0; at < split.size(); ++at)
        split[at].lag = static_cast<int>(
            std::clamp<double>(std::ceil(secondsOf(at) / pace - kTolerance), 1, kLargestNumber));
}

}  // namespace heuriscope
