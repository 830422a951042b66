#include "engine/study/statistics/ranking.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace heuriscope {
namespace {

std::size_t pairsOf(std::size_t count) {
    return count * (count - 1) / 2;
}

/// Otherwise a reader could not tell where a name such as "f 0.5, cr 0.9" ends.
std::string setApart(const std::string& name) {
    return name.find(',') == std::string::npos ? name : "“" + name + "”";
}

std::string listed(const std::vector<std::string>& names) {
    constexpr std::size_t kMostNamed = 4;
    if (names.size() > kMostNamed) return std::to_string(names.size()) + " of the others";
    std::string text;
    for (const std::string& name : names)
        text += (text.empty() ? "" : (&name == &names.back() ? " and " : "; ")) + setApart(name);
    return text;
}

}  // namespace

BlockRanking::BlockRanking(std::vector<std::vector<double>> blocks)
    : blockCount(blocks.size()), meanRanks(blocks.front().size()) {
    constexpr double kWorst = 1e300;
    for (std::vector<double>& block : blocks) {
        std::ranges::replace_if(
            block, [](double value) { return !std::isfinite(value); }, kWorst);
        for (std::size_t at = 0; const double rank : ranksOf(block)) meanRanks[at++] += rank;
    }
    for (double& rank : meanRanks) rank /= static_cast<double>(blockCount);
    best = std::ranges::min_element(meanRanks) - meanRanks.begin();
    overall = friedman(blocks);
    std::vector<double> p;
    for (std::size_t at = 0; at < meanRanks.size(); ++at) {
        std::vector<double> differences(blockCount);
        std::ranges::transform(blocks, differences.begin(),
                               [&](const auto& block) { return block[at] - block[best]; });
        against.push_back(wilcoxon(differences));
        if (at != best) p.push_back(against.back().p);
    }
    corrected = holm(p, pairsOf(meanRanks.size()));
    corrected.insert(corrected.begin() + static_cast<std::ptrdiff_t>(best), 1);
}

Table BlockRanking::table(const std::vector<std::string>& names) const {
    Table table{"tests",
                "Wilcoxon's test against the best",
                {"set-up", "mean rank", "p", "p after Holm", "rank-biserial r"}};
    for (std::size_t at = 0; at < names.size(); ++at) {
        const auto ofOthers = [&](double value) { return Table::Cell(at == best ? NAN : value, 3); };
        table.rows.push_back({names[at],
                              {meanRanks[at], 3},
                              ofOthers(against[at].p),
                              ofOthers(corrected[at]),
                              ofOthers(against[at].effect)});
    }
    return table;
}

std::string BlockRanking::conclusion(const std::vector<std::string>& names,
                                     const std::string& measure) const {
    const std::string opening =
        fmt::format("By {}, {} ranks best over {} runs each", measure, setApart(names[best]), blockCount);
    // Even a clean sweep of n blocks has a p of 2 / 2^n.
    const double needed =
        std::floor(std::log2(2 * static_cast<double>(pairsOf(names.size())) / kSignificance)) + 1;
    const std::string friedmanNote =
        names.size() < 3
            ? ""
            : fmt::format("Friedman p = {:.2g}, Kendall's W = {:.2f}", overall.p, overall.effect);
    if (static_cast<double>(blockCount) < needed)
        return fmt::format(
            "{}{}. That is too few to tell any two of {} set-ups apart, which takes {} runs or more.",
            opening, friedmanNote.empty() ? "" : " (" + friedmanNote + ")", names.size(), needed);
    if (names.size() > 2 && overall.p >= kSignificance)
        return opening + ", but these runs show no difference among the set-ups (" + friedmanNote + ").";
    std::vector<std::string> beaten;
    std::vector<std::string> level;
    for (std::size_t at = 0; at < names.size(); ++at) {
        if (at != best)
            (corrected[at] < kSignificance && against[at].effect > 0 ? beaten : level).push_back(names[at]);
    }
    std::string text = opening + ". It ";
    if (!beaten.empty())
        text += "beats " + (level.empty() && beaten.size() > 1 ? "all the others" : listed(beaten));
    if (!level.empty()) text += (beaten.empty() ? "" : ", but ") + ("cannot be told from " + listed(level));
    return text + (names.size() < 3 ? fmt::format(" (Wilcoxon p = {:.2g}, r = {:.2f}).", against[1 - best].p,
                                                  against[1 - best].effect)
                                    : " (" + friedmanNote + "; Wilcoxon with Holm's correction, at 5%).");
}

}  // namespace heuriscope
