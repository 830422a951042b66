#include "engine/study/design/tuning_race.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "engine/algorithms/registry.hpp"
#include "engine/device/random.hpp"
#include "engine/study/statistics/ranking.hpp"

namespace heuriscope {
namespace {

constexpr int kBlocksBeforeDropping = 5;
constexpr int kMostCandidates = 64;

ParameterValue drawn(const Parameter& parameter, RandomStream& random) {
    if (parameter.type == Parameter::Type::choice)
        return parameter.choices[random.below(static_cast<int>(parameter.choices.size()))];
    constexpr int kSteps = 1000;
    const SliderRange range =
        parameter.slider.value_or(SliderRange{parameter.lowest, std::min(parameter.highest, 1e4)});
    return parameter.parse(valueAlong(parameter, range, random.below(kSteps + 1) / double{kSteps}));
}

/// The first changes nothing. Where the study names no parameters, those with sliders are tuned.
std::vector<Level> candidatesOf(const Study& study, int count) {
    const Algorithm& algorithm = findAlgorithm(study.spec.algorithm);
    std::vector<Factor> factors = study.factors;
    for (const Parameter& parameter : algorithm.parameters) {
        if (study.factors.empty() && parameter.slider) factors.push_back({parameter.name});
    }
    std::vector<Level> candidates{{"the defaults"}};
    for (int draw = 0; draw < 20 * count && std::ssize(candidates) < count; ++draw) {
        RandomStream random(study.spec.seed, draw, RandomStream::kSetUp);
        Level level;
        for (const Factor& factor : factors) {
            ParameterValues part =
                factor.levels.empty()
                    ? ParameterValues()
                    : factor.levels[random.below(static_cast<int>(factor.levels.size()))].settings;
            if (factor.levels.empty()) part.set(factor.name, drawn(algorithm.parameter(factor.name), random));
            for (const auto& [name, value] : part.all()) {
                level.settings.set(name, value);
                level.label += (level.label.empty() ? "" : " ") + name + "=" + toText(value);
            }
        }
        if (std::ranges::count(candidates, level.label, &Level::label) == 0)
            candidates.push_back(std::move(level));
    }
    return candidates;
}

}  // namespace

TuningRace::TuningRace(const Study& study, const Outcomes& outcomes)
    : study_(study),
      outcomes_(outcomes),
      instances_(study.allInstances()),
      candidates_(candidatesOf(study, 1)) {
    if (!addBlock({0}, 0)) return;
    const double each = std::max(outcomes.at(keyOf(0, 0)).wallSeconds(), 1e-4);
    const double forRace = study.budget - 2 * study.seeds * each;
    candidates_ =
        candidatesOf(study, static_cast<int>(std::clamp(forRace / each / (2 * kBlocksBeforeDropping), 2.0,
                                                        double{kMostCandidates})));
    alive.resize(candidates_.size());
    std::iota(alive.begin(), alive.end(), 0);
    trials.clear();
    spent = 0;
    for (int block = 0; block < kMostBlocks && alive.size() > 1; ++block) {
        if (block > 0 &&
            spent + spent / static_cast<double>(trials.size()) * static_cast<double>(alive.size()) > forRace)
            break;
        if (!addBlock(alive, block)) return;
        eliminate(block + 1);
    }
    raced = true;
    over = true;
    for (int block = kMostBlocks; winner > 0 && block < kMostBlocks + study.seeds; ++block)
        over = addBlock({0, winner}, block) && over;
}

std::string TuningRace::keyOf(int candidate, int block) {
    return fmt::format("candidate {}, {} {}", candidate, block < kMostBlocks ? "race" : "check",
                       1 + (block < kMostBlocks ? block : block - kMostBlocks));
}

std::vector<std::vector<double>> TuningRace::valuesOf(const std::vector<int>& racing, int first,
                                                      int count) const {
    std::vector<std::vector<double>> blocks(count);
    for (int block = 0; block < count; ++block) {
        for (const int index : racing)
            blocks[block].push_back(
                valueOf(outcomes_.at(keyOf(index, first + block)), study_.measures.front()));
    }
    return blocks;
}

bool TuningRace::addBlock(const std::vector<int>& racing, int block) {
    bool done = true;
    for (const int index : racing) {
        RunSpec spec = study_.specWith(instances_[block % instances_.size()], {candidates_[index]});
        spec.seed += block;
        trials.push_back({keyOf(index, block), spec, !mayShareDevice(study_, spec)});
        const auto found = outcomes_.find(trials.back().key);
        done = done && found != outcomes_.end();
        if (found == outcomes_.end()) continue;
        spent += found->second.wallSeconds();
        foundValue = foundValue || std::isfinite(valueOf(found->second, study_.measures.front()));
    }
    return done;
}

void TuningRace::eliminate(int blocks) {
    // Bolder than a conclusion may be: the check guards against a lucky winner.
    constexpr double kDropBelow = 0.1;
    const BlockRanking ranking(valuesOf(alive, 0, blocks));
    winner = alive[ranking.best];
    std::vector<int> staying;
    for (std::size_t at = 0; at < alive.size(); ++at) {
        const bool behind = blocks >= kBlocksBeforeDropping && ranking.overall.p < kSignificance &&
                            ranking.against[at].p < kDropBelow && ranking.against[at].effect > 0;
        if (!behind) staying.push_back(alive[at]);
    }
    alive = std::move(staying);
    aliveAfter.push_back(static_cast<int>(alive.size()));
}

}  // namespace heuriscope
