// Local search that looks only at cities whose edges have changed.
#pragma once

#include <array>

#include "engine/device/solo_team.hpp"
#include "engine/routing/moves/neighbour_moves.hpp"
#include "engine/routing/pool/pool_view.hpp"

namespace heuriscope {

/// The cities examined for each move. Part of the algorithm, so the same on every device.
inline constexpr int kBatch = 16;
static_assert(kBatch + 2 * Splice::kCuts <= kMostCompacted);

/// A descent's share of a workspace: this header, a ring of waiting cities, then a flag for each city.
struct DescentMemory {
    std::array<Candidate, kBatch> found;
    int head;
    int waiting;

    HS_PORTABLE City* ring() { return reinterpret_cast<City*>(this + 1); }
    HS_PORTABLE bool* flags(int size) { return reinterpret_cast<bool*>(ring() + ringSize(size)); }

    /// A batch longer than the ring can fill, so that its tail never meets the batch being read.
    HS_PORTABLE static int ringSize(int size) { return size + kBatch; }
    static std::size_t bytes(int size) {
        return sizeof(DescentMemory) + ringSize(size) * sizeof(City) + size;
    }
};

template <class Team, class Route>
class Descent {
public:
    HS_PORTABLE Descent(Team team, Route& route, RouteState& state, const NeighbourLists& lists,
                        std::byte* memory)
        : team_(team),
          route_(route),
          state_(state),
          lists_(lists),
          memory_(reinterpret_cast<DescentMemory*>(memory)),
          head_(memory_->head),
          waiting_(memory_->waiting) {}

    /// For the leader to call, so that the next slice carries on from here.
    HS_PORTABLE void save() const {
        memory_->head = head_;
        memory_->waiting = waiting_;
    }

    [[nodiscard]] HS_PORTABLE bool done() const { return waiting_ == 0; }

    HS_PORTABLE void enqueueAll() {
        team_.forEach(0, route_.size(), [&](int at) { enqueue(at, route_.city(at)); });
        waiting_ = route_.size();
        team_.sync();
    }

    /// Applies a kick and enqueues the cities at its cuts.
    HS_PORTABLE void applyKick(const Splice& kick) {
        route_.trace([](auto& tracer) { tracer.kicking(); });
        requeueAndApply(0, kick, exchangeChange(route_, kick.front, kick.back));
    }

    /// Examines a batch of waiting cities and applies the best move of all. Adds to this member's count.
    HS_PORTABLE void step(int& evaluations) {
        const int batch = waiting_ < kBatch ? waiting_ : kBatch;
        team_.template forEachInGroups<kJoins>(batch, [&](int place, auto group) {
            const City city = queued(place);
            const Candidate found = group.min(NeighbourMoves(route_, lists_, city, evaluations).best(group));
            if (!group.isLeader()) return;
            memory_->found[place] = found;
            isWaiting()[city] = found.improves();
        });
        team_.sync();
        Candidate best;
        for (int place = 0; place < batch; ++place) best.keepBetter(memory_->found[place]);
        if (best.improves()) return requeueAndApply(batch, best.move.splice(), best.change);
        dequeue(batch);
        team_.sync();
    }

private:
    [[nodiscard]] HS_PORTABLE City* ring() const { return memory_->ring(); }
    [[nodiscard]] HS_PORTABLE bool* isWaiting() const { return memory_->flags(route_.size()); }
    [[nodiscard]] HS_PORTABLE int slot(int place) const {
        const int size = DescentMemory::ringSize(route_.size());
        return head_ + place < size ? head_ + place : head_ + place - size;
    }
    [[nodiscard]] HS_PORTABLE City queued(int place) const { return ring()[slot(place)]; }

    HS_PORTABLE void enqueue(int place, City city) const {
        ring()[slot(place)] = city;
        isWaiting()[city] = true;
    }

    HS_PORTABLE void dequeue(int count) {
        head_ = slot(count);
        waiting_ -= count;
    }

    /// The city at one of the eight ends of a splice's cuts; -1 if it waits already or is an earlier end.
    [[nodiscard]] HS_PORTABLE City cityToEnqueue(const Splice& splice, int end) const {
        const int position = splice.cut(end / 2) + end % 2;
        const bool repeated = (end >= 2 && position <= splice.cut(end / 2 - 1) + 1) ||
                              (position == route_.size() && splice.cut(0) == 0);
        const City city = route_.city(position);
        return repeated || isWaiting()[city] ? -1 : city;
    }

    /// The batch's cities that found a move go to the back of the queue, with those at the cuts.
    HS_PORTABLE void requeueAndApply(int batch, const Splice& splice, Cost change) {
        const int added = team_.compact(
            batch + 2 * Splice::kCuts,
            [&](int index) {
                if (index >= batch) return cityToEnqueue(splice, index - batch);
                return memory_->found[index].improves() ? queued(index) : -1;
            },
            [&](int place, City city) { enqueue(waiting_ + place, city); });
        waiting_ += added;
        dequeue(batch);
        state_.apply(team_, route_, splice, change);
    }

    Team team_;
    Route& route_;
    RouteState& state_;
    NeighbourLists lists_;
    DescentMemory* memory_;
    int head_;
    int waiting_;
};

}  // namespace heuriscope
