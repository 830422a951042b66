#include "engine/population/search/run_batch.hpp"

#include <algorithm>

#include "engine/population/islands/layout.hpp"
#include "engine/population/search/planning.hpp"
#include "engine/population/search/point_keeper.hpp"
#include "engine/problems/continuous/function_problem.hpp"

namespace heuriscope {
namespace {

/// Pieces of one allocation, since thousands of separate ones would take longer than the search.
class Arena {
public:
    /// Without a base it only measures.
    explicit Arena(std::byte* base = nullptr) : base_(base) {}

    template <class T>
    T* take(std::size_t count) {
        constexpr std::size_t kAlignment = 16;
        const std::size_t offset = used_;
        used_ += (count * sizeof(T) + kAlignment - 1) / kAlignment * kAlignment;
        return base_ != nullptr ? reinterpret_cast<T*>(base_ + offset) : nullptr;
    }

    [[nodiscard]] std::size_t used() const { return used_; }

private:
    std::byte* base_;
    std::size_t used_ = 0;
};

class RunBatch {
public:
    RunBatch(std::span<const SearchSetup> setups, VariationFor variationFor, Device& device)
        : device_(device), lastGeneration_(*setups.front().iterations), cancel_(setups.front().cancel) {
        members_.reserve(setups.size());
        for (const SearchSetup& setup : setups) enrol(setup, variationFor);
        house();
    }

    std::vector<BatchResult> run() {
        constexpr double kLaunchSeconds = 0.010;
        const auto began = Clock::now();
        int generations = 1;
        for (std::int64_t first = 0; first <= lastGeneration_ && !going_.empty();) {
            if (cancel_.stop_requested()) throw Cancelled();
            generations = static_cast<int>(std::min<std::int64_t>(
                {generations, lastGeneration_ + 1 - first, std::ssize(rows_) / std::ssize(going_)}));
            const double from = secondsSince(began);
            evolve(first, generations);
            const double each = (secondsSince(began) - from) / generations;
            for (std::size_t at = 0; at < going_.size(); ++at)
                going_[at]->follow(std::span(rows_).subspan(at * generations, generations), first, from,
                                   each);
            std::erase_if(going_, [](const Member* member) { return member->run.reachedTarget; });
            first += generations;
            generations = static_cast<int>(std::clamp(kLaunchSeconds / each, 1.0, 4.0 * generations));
        }
        return results();
    }

private:
    struct Member {
        FunctionProblem function;
        Variation breeding;
        BatchItem entrant;
        std::vector<std::byte> constants;
        BatchResult run;
        BatchResult::Gain latest = {.best = kInfiniteCost};

        /// Rows of its log, each of which took `each` seconds.
        void follow(std::span<const IslandRow> rows, std::int64_t generation, double seconds, double each) {
            for (const IslandRow& row : rows) {
                const bool gains = row.tally.lowest < latest.best;
                // The random start is set-up, and no iteration.
                latest = {generation, generation > 0 ? latest.evaluations + row.evaluations : 0,
                          seconds += each, std::min(latest.best, row.tally.lowest)};
                if (generation == 1 || (gains && generation > 1)) run.gains.push_back(latest);
                run.reachedTarget = latest.best <= entrant.statistics.target;
                if (run.reachedTarget) return;
                ++generation;
            }
        }
    };

    void enrol(const SearchSetup& setup, VariationFor variationFor) {
        const ParameterValues& parameters = setup.parameters;
        const Evolution::Plan plan = planFor(setup);
        const FunctionProblem& function = *setup.problem.as<FunctionProblem>();
        const Variation breeding = variationFor(parameters, setup.problem);
        BatchItem entrant{shapeOf(plan, breeding.policy), {.target = plan.target}, {}};
        entrant.shift.membersPerBlock = plan.size;
        entrant.shift.lanesToBreed = fewestLanesFor(entrant.population.genes);
        entrant.shift.function = function.functionName().facts->function;
        sharedBytes_ = std::max(sharedBytes_, shareOutSharedMemory(entrant.population, entrant.shift));
        going_.push_back(&members_.emplace_back(Member{
            function, breeding, entrant, constantsOf(entrant.population, plan, {function}), {parameters}}));
    }

    /// What the host writes comes first, and then what it reads, so that each takes one copy.
    void place(Arena& arena) {
        for (Member& member : members_) {
            member.entrant.population.constants = arena.take<std::byte>(member.constants.size());
            member.entrant.rule = arena.take<std::byte>(member.breeding.ruleBytes);
            member.entrant.statistics.records = arena.take<IslandRecord>(1);
        }
        writtenBytes_ = arena.used();
        for (Member& member : members_)
            member.entrant.statistics.champions = arena.take<std::byte>(member.entrant.population.rowBytes);
        championBytes_ = arena.used() - writtenBytes_;
        for (Member& member : members_) {
            Population& population = member.entrant.population;
            const std::size_t slots = 2 * static_cast<std::size_t>(population.size);
            population.rows = arena.take<std::byte>(slots * population.rowBytes);
            population.costs = arena.take<Cost>(slots);
            population.tags = arena.take<Tag>(slots);
            population.order = arena.take<int>(population.size);
            population.freshAt = arena.take<std::int64_t>(1);
        }
        entrants_ = arena.take<BatchItem>(members_.size());
        log_ = arena.take<IslandRow>(rows_.size());
    }

    void house() {
        constexpr std::size_t kRowsEach = 64;
        rows_.resize(kRowsEach * members_.size());
        Arena measured;
        place(measured);
        memory_ = device_.allocate<std::byte>(measured.used());
        Arena arena(memory_);
        place(arena);
        std::vector<std::byte> image(writtenBytes_);
        const auto write = [&](const void* to, const void* from, std::size_t bytes) {
            std::memcpy(&image[static_cast<const std::byte*>(to) - memory_], from, bytes);
        };
        const IslandRecord blank;
        for (const Member& member : members_) {
            write(member.entrant.population.constants, member.constants.data(), member.constants.size());
            write(member.entrant.rule, member.breeding.rule.get(), member.breeding.ruleBytes);
            write(member.entrant.statistics.records, &blank, sizeof blank);
        }
        device_.overwrite("upload runs", memory_, image);
    }

    /// Leaves the logs in `rows_`, one after another.
    void evolve(std::int64_t first, int generations) {
        std::vector<BatchItem> entrants;
        entrants.reserve(going_.size());
        for (Member* member : going_) {
            BatchItem& entrant = member->entrant;
            entrant.statistics.log = log_ + entrants.size() * generations;
            entrant.shift.brood = {first, 0, entrant.population.size};
            entrant.shift.generations = generations;
            entrants.push_back(entrant);
        }
        if (device_.info().backend == Backend::cpu) {
            for (const Member* member : going_)
                makeCpuBackend({device_,
                                member->entrant.population,
                                member->entrant.statistics,
                                member->breeding,
                                {member->function}})
                    ->evolve(first, generations, 0);
        } else {
#if HEURISCOPE_HAS_CUDA
            device_.overwrite("upload runs", entrants_, entrants);
            launchBatch(device_, members_.front().breeding.batchKernel(entrants.front().population.inDouble),
                        {entrants_, entrants.size()}, sharedBytes_);
#endif
        }
        device_.copy("copy curve", rows_.data(), log_, entrants.size() * generations);
    }

    std::vector<BatchResult> results() {
        const std::byte* first = memory_ + writtenBytes_;
        const auto champions = device_.download("copy best", first, championBytes_);
        std::vector<BatchResult> runs;
        runs.reserve(members_.size());
        for (Member& member : members_) {
            const std::byte* row = &champions[member.entrant.statistics.champions - first];
            BatchResult& run = runs.emplace_back(std::move(member.run));
            run.x = PointKeeper(member.function).pointFor(genesIn(member.entrant.population, row));
            if (!run.gains.empty() && run.gains.back().iteration < member.latest.iteration)
                run.gains.push_back(member.latest);
        }
        return runs;
    }

    Device& device_;
    std::int64_t lastGeneration_;
    std::stop_token cancel_;
    std::vector<Member> members_;
    std::vector<Member*> going_;  ///< Those that have not reached their target.
    int sharedBytes_ = 0;
    std::vector<IslandRow> rows_;
    // On the device.
    std::byte* memory_ = nullptr;
    std::size_t writtenBytes_ = 0;
    std::size_t championBytes_ = 0;
    BatchItem* entrants_ = nullptr;
    IslandRow* log_ = nullptr;
};

}  // namespace

std::optional<int> minBatchSize(const SearchSetup& setup, VariationFor variationFor) {
    // A kill loses a whole cohort, so none may take long.
    constexpr std::int64_t kMostIterations = 50'000;
    // A block's work in a generation, counted in genes: a whole card's least, and the most that is allowed.
    constexpr std::int64_t kLoadOfCard = 2048;
    constexpr std::int64_t kMostLoad = 1 << 18;
    const FunctionProblem* function = setup.problem.as<FunctionProblem>();
    if (variationFor == nullptr || function == nullptr || function->formula() != nullptr || setup.seconds ||
        setup.iterations.value_or(INT64_MAX) > kMostIterations)
        return std::nullopt;
    const ParameterValues& parameters = setup.parameters;
    if (parameters.getInt("islands") > 1 || parameters.getInt("reset") > 0) return std::nullopt;
    const std::int64_t size = planFor(setup).size;
    const bool ranks = variationFor(parameters, setup.problem).policy.ranking != Ranking::none;
    const std::int64_t load = size * (function->dimension() + 8 + (ranks ? size / 16 : 0));
    if (load > kMostLoad) return std::nullopt;
    return static_cast<int>(2 + load / kLoadOfCard);
}

std::vector<BatchResult> evolveTogether(std::span<const SearchSetup> setups, VariationFor variationFor,
                                        Device& device) {
    return RunBatch(setups, variationFor, device).run();
}

}  // namespace heuriscope
