#include "engine/population/search/run_batch.hpp"

#include <algorithm>

#include "engine/population/backends/launch_shape.hpp"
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
        entries_.reserve(setups.size());
        for (const SearchSetup& setup : setups) add(setup, variationFor);
        upload();
    }

    std::vector<BatchResult> run() {
        constexpr double kLaunchSeconds = 0.010;
        const auto began = Clock::now();
        int generations = 1;
        for (std::int64_t first = 0; first <= lastGeneration_ && !active_.empty();) {
            if (cancel_.stop_requested()) throw Cancelled();
            generations = static_cast<int>(std::min<std::int64_t>(
                {generations, lastGeneration_ + 1 - first, std::ssize(rows_) / std::ssize(active_)}));
            const double from = secondsSince(began);
            evolve(first, generations);
            const double each = (secondsSince(began) - from) / generations;
            for (std::size_t at = 0; at < active_.size(); ++at)
                active_[at]->follow(std::span(rows_).subspan(at * generations, generations), first, from,
                                    each);
            std::erase_if(active_, [](const Entry* entry) { return entry->run.reachedTarget; });
            first += generations;
            generations = static_cast<int>(std::clamp(kLaunchSeconds / each, 1.0, 4.0 * generations));
        }
        return results();
    }

private:
    struct Entry {
        FunctionProblem function;
        Variation variation;
        std::unique_ptr<Evaluator> evaluator;
        BatchItem item;
        std::vector<std::byte> constants;
        BatchResult run;
        BatchResult::Gain latest = {.best = kInfiniteCost};

        /// Rows of its log, each of which took `each` seconds.
        void follow(std::span<const IslandRow> rows, std::int64_t generation, double seconds, double each) {
            for (const IslandRow& row : rows) {
                const bool gains = row.tally.lowest < latest.best;
                // The random start is no iteration, so its evaluations count with the first.
                const int uncounted = generation == 1 ? item.population.count() : 0;
                latest = {generation, generation > 0 ? latest.evaluations + row.evaluations + uncounted : 0,
                          seconds += each, std::min(latest.best, row.tally.lowest)};
                if (generation == 1 || (gains && generation > 1)) run.gains.push_back(latest);
                run.reachedTarget = latest.best <= item.statistics.target;
                if (run.reachedTarget) return;
                ++generation;
            }
        }
    };

    void add(const SearchSetup& setup, VariationFor variationFor) {
        const ParameterValues& parameters = setup.parameters;
        const Evolution::Plan plan = planFor(setup);
        const FunctionProblem& function = *setup.problem.as<FunctionProblem>();
        const Variation variation = variationFor(parameters, setup.problem);
        BatchItem item{shapeOf(plan, variation), {.target = plan.target}, {}};
        item.launch.tells = true;
        item.launch.membersPerBlock = plan.size;
        item.launch.lanesPerChild = fewestLanesFor(item.population.genes);
        item.launch.function = function.functionName().facts->function;
        sharedBytes_ = std::max(sharedBytes_, shareOutSharedMemory(item.population, item.launch));
        auto evaluator = evaluatorFor(setup, device_);
        auto constants = constantsOf(item.population, plan, *evaluator);
        active_.push_back(&entries_.emplace_back(
            Entry{function, variation, std::move(evaluator), item, std::move(constants), {parameters}}));
    }

    /// What the host writes comes first, and then what it reads, so that each takes one copy.
    void place(Arena& arena) {
        for (Entry& entry : entries_) {
            entry.item.population.constants = arena.take<std::byte>(entry.constants.size());
            entry.item.rule = arena.take<std::byte>(entry.variation.ruleBytes);
            entry.item.statistics.records = arena.take<IslandRecord>(1);
        }
        writtenBytes_ = arena.used();
        for (Entry& entry : entries_)
            entry.item.statistics.bestGenes = arena.take<std::byte>(entry.item.population.rowBytes);
        bestBytes_ = arena.used() - writtenBytes_;
        for (Entry& entry : entries_) {
            Population& population = entry.item.population;
            const std::size_t slots = 2 * static_cast<std::size_t>(population.size);
            population.rows = arena.take<std::byte>(slots * population.rowBytes);
            population.costs = arena.take<Cost>(slots);
            population.roles = arena.take<Role>(slots);
            population.states = arena.take<std::byte>(slots * population.stateBytes);
            population.islandStates = arena.take<std::byte>(population.islandStateBytes);
            population.order = arena.take<int>(population.size);
            population.startedAt = arena.take<std::int64_t>(1);
        }
        items_ = arena.take<BatchItem>(entries_.size());
        log_ = arena.take<IslandRow>(rows_.size());
    }

    void upload() {
        constexpr std::size_t kRowsEach = 64;
        rows_.resize(kRowsEach * entries_.size());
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
        for (const Entry& entry : entries_) {
            write(entry.item.population.constants, entry.constants.data(), entry.constants.size());
            write(entry.item.rule, entry.variation.rule.get(), entry.variation.ruleBytes);
            write(entry.item.statistics.records, &blank, sizeof blank);
        }
        device_.overwrite("upload runs", memory_, image);
    }

    /// Leaves the logs in `rows_`, one after another.
    void evolve(std::int64_t first, int generations) {
        std::vector<BatchItem> items;
        items.reserve(active_.size());
        for (Entry* entry : active_) {
            BatchItem& item = entry->item;
            item.statistics.log = log_ + items.size() * generations;
            item.launch.range = {first, 0, item.population.size};
            item.launch.generations = generations;
            items.push_back(item);
        }
        if (device_.info().backend == Backend::cpu) {
            for (const Entry* entry : active_)
                makeCpuBackend({device_, entry->item.population, entry->item.statistics, entry->variation,
                                *entry->evaluator})
                    ->evolve(first, generations, 0);
        } else {
#if HEURISCOPE_HAS_CUDA
            device_.overwrite("upload runs", items_, items);
            launchBatch(device_, entries_.front().variation.batchKernel(items.front().population.inDouble),
                        {items_, items.size()}, sharedBytes_);
#endif
        }
        device_.copy("copy curve", rows_.data(), log_, items.size() * generations);
    }

    std::vector<BatchResult> results() {
        const std::byte* first = memory_ + writtenBytes_;
        const auto bestRows = device_.download("copy best", first, bestBytes_);
        std::vector<BatchResult> runs;
        runs.reserve(entries_.size());
        for (Entry& entry : entries_) {
            const std::byte* row = &bestRows[entry.item.statistics.bestGenes - first];
            BatchResult& run = runs.emplace_back(std::move(entry.run));
            run.x = PointKeeper(entry.function).pointFor(valuesIn(entry.item.population, row));
            if (!run.gains.empty() && run.gains.back().iteration < entry.latest.iteration)
                run.gains.push_back(entry.latest);
        }
        return runs;
    }

    Device& device_;
    std::int64_t lastGeneration_;
    std::stop_token cancel_;
    std::vector<Entry> entries_;
    std::vector<Entry*> active_;  ///< Those that have not reached their target.
    int sharedBytes_ = 0;
    std::vector<IslandRow> rows_;
    // On the device.
    std::byte* memory_ = nullptr;
    std::size_t writtenBytes_ = 0;
    std::size_t bestBytes_ = 0;
    BatchItem* items_ = nullptr;
    IslandRow* log_ = nullptr;
};

}  // namespace

std::optional<int> minBatchSize(const SearchSetup& setup, VariationFor variationFor) {
    // A kill loses a whole batch, so none may take long.
    constexpr std::int64_t kMostIterations = 50'000;
    // A block's work in a generation, counted in genes: a whole card's least, and the most that is allowed.
    constexpr std::int64_t kLoadOfCard = 2048;
    constexpr std::int64_t kMostLoad = 1 << 18;
    const FunctionProblem* function = setup.problem.as<FunctionProblem>();
    if (variationFor == nullptr || function == nullptr || function->formula() != nullptr ||
        function->bbob() != nullptr || function->isBlackBox() || setup.seconds ||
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
