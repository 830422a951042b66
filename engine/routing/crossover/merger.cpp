#include <algorithm>

#include "engine/routing/crossover/assembler.hpp"
#include "engine/routing/crossover/recombiner.hpp"

namespace heuriscope {
namespace {

constexpr int kMergedPerThreadAndPart = 400'000;
// Joining a larger subtour takes longer than a search takes to find another gain.
constexpr int kLargestSubtour = 3'000;

class Merger : public Recombiner {
public:
    explicit Merger(const CrossoverContext& context) : context_(context) {}

    void begin(std::vector<Tour> routes, const std::vector<Cost>& costs, std::int64_t /*iteration*/) final {
        donors_ = std::move(routes);
        const auto best = donors_.begin() + (std::ranges::min_element(costs) - costs.begin());
        startFrom(std::move(*best));
        donors_.erase(best);
    }

    bool proceed() final {
        if (donors_.empty()) return true;
        const std::size_t perThread = 1 + kMergedPerThreadAndPart / donors_.front().size();
        const std::size_t count = std::min(perThread * context_.cpu.info().units, donors_.size());
        takeIn(std::span(donors_).first(count));
        donors_.erase(donors_.begin(), donors_.begin() + static_cast<std::ptrdiff_t>(count));
        return donors_.empty();
    }

protected:
    virtual void startFrom(Tour best) = 0;
    virtual void takeIn(std::span<const Tour> donors) = 0;

    [[nodiscard]] const CrossoverContext& context() const { return context_; }

private:
    CrossoverContext context_;
    std::vector<Tour> donors_;
};

/// For the symmetric TSP: each group of differing edges is taken if it shortens the tour, as in partition
/// crossover.
class EdgeMerger final : public Merger {
public:
    using Merger::Merger;

    std::vector<Tour> takeRoutes() override { return {merged_->tour()}; }

private:
    void startFrom(Tour best) override {
        first_ = linksOf(best);
        merged_.emplace(context().distance, context().neighbours, std::move(best));
    }

    void takeIn(std::span<const Tour> donors) override {
        const auto gains = [this](const Exchange& exchange) {
            return exchange.change(context().distance) < 0;
        };
        std::vector<std::vector<Exchange>> offers(donors.size());
        context().cpu.run("compare routes", static_cast<int>(donors.size()), [&](int donor) {
            offers[donor] = separateDifferences(first_, linksOf(donors[donor]));
            std::erase_if(offers[donor], std::not_fn(gains));
        });
        context().cpu.run("merge", 1, [&](int) {
            for (std::vector<Exchange>& ofDonor : offers) {
                for (Exchange& offer : ofDonor) {
                    if (!merged_->fits(offer)) continue;
                    const auto whole = merged_->complete(std::move(offer), kLargestSubtour);
                    if (whole && gains(*whole)) merged_->adopt(*whole);
                }
            }
        });
    }

    Links first_;
    std::optional<Assembler> merged_;
};

/// For any objective. Where two routes have served the same cities and stand at the same one, what went
/// before has no bearing on what an edge counts for. So between two such places the cheaper stretch is taken.
class StretchMerger final : public Merger {
public:
    using Merger::Merger;

    std::vector<Tour> takeRoutes() override { return {merged_}; }

private:
    void startFrom(Tour best) override { merged_ = std::move(best); }

    void takeIn(std::span<const Tour> donors) override {
        context().cpu.run("merge", 1, [&](int) {
            for (const Tour& donor : donors) takeStretches(donor);
        });
    }

    void takeStretches(const Tour& donor) {
        const auto size = static_cast<int>(donor.size());
        std::vector<int> positions(size);
        for (int at = 0; at < size; ++at) positions[merged_[at]] = at;
        const EdgeWeights& weights = context().distance.model().weights;
        for (int first = 0, served = 0, last = 1, furthest = 0; last <= size; ++last) {
            if (last < size) furthest = std::max(furthest, positions[donor[last]]);
            if (last < size && (furthest != last || donor[last] != merged_[last])) continue;
            if (last > first + 1 && costOf(donor, first, last, served) < costOf(merged_, first, last, served))
                std::copy(donor.begin() + first, donor.begin() + last, merged_.begin() + first);
            while (first < last) served += weights.customersAt(merged_[++first % size]);
        }
    }

    [[nodiscard]] Cost costOf(const Tour& tour, int first, int last, int served) const {
        const HostModel& distance = context().distance;
        Cost cost = 0;
        for (int edge = first; edge < last; ++edge) {
            const City next = tour[(edge + 1) % tour.size()];
            cost += distance.model().weights(served) * distance(tour[edge], next);
            served += distance.model().weights.customersAt(next);
        }
        return cost;
    }

    Tour merged_;
};

}  // namespace

std::unique_ptr<Recombiner> makeMerger(const CrossoverContext& context) {
    if (context.distance.model().shape == Shape::length) return std::make_unique<EdgeMerger>(context);
    return std::make_unique<StretchMerger>(context);
}

}  // namespace heuriscope
