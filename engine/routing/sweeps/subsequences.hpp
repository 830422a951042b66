// How Rios's thesis evaluates a move: it joins the pieces of the new route, after Silva et al. A piece comes
// from an n² table in O(1), or from a walk along it. Only the placements use this; gains.hpp needs neither.
#pragma once

#include "engine/device/cpu_device.hpp"
#include "engine/routing/sweeps/neighbourhoods.hpp"
#include "engine/support/portable_math.hpp"

namespace heuriscope {

/// Some consecutive stops, counted from the moment of reaching the first.
struct Subsequence {
    Cost duration = 0;
    Cost latency = 0;

    HS_PORTABLE void append(Cost leg, Subsequence next, int nextStops) {
        latency += nextStops * (duration + leg) + next.latency;
        duration += leg + next.duration;
    }
};

/// A route's cities, with the depot at both ends.
struct PlainRoute {
    TableMetric distance;
    const City* cities = nullptr;

    [[nodiscard]] HS_PORTABLE int size() const { return distance.size; }
    [[nodiscard]] HS_PORTABLE Cost leg(int from, int to) const { return distance(cities[from], cities[to]); }

    /// From one position to another, either way round.
    [[nodiscard]] HS_PORTABLE Subsequence walk(int from, int to) const {
        const int step = from < to ? 1 : -1;
        Subsequence piece;
        for (int at = from; at != to; at += step) piece.append(leg(at, at + step), {}, 1);
        return piece;
    }
};

/// Every piece of a route: a triangle of those run forwards, one of those run backwards, and then those that
/// reach the end once more, side by side, as every move reads one.
struct SubsequenceTable {
    Subsequence* entries = nullptr;
    int size = 0;

    [[nodiscard]] HS_PORTABLE std::size_t count() const { return 2 * rowStart(size + 1) + size + 1; }
    [[nodiscard]] HS_PORTABLE Subsequence& forwards(int first, int last) const {
        return entries[rowStart(first) + last - first];
    }
    [[nodiscard]] HS_PORTABLE Subsequence& backwards(int first, int last) const {
        return entries[rowStart(size + 1) + rowStart(first) + last - first];
    }
    [[nodiscard]] HS_PORTABLE Subsequence& toEnd(int first) const {
        return entries[2 * rowStart(size + 1) + first];
    }

private:
    [[nodiscard]] HS_PORTABLE std::ptrdiff_t rowStart(std::ptrdiff_t row) const {
        return row * (2 * size + 3 - row) / 2;
    }
};

/// The thesis's A: renews the pieces that overlap `changed`. A thread takes all that start at one position.
struct UpdateTable {
    static constexpr int kRowsPerTask = 32;

    PlainRoute route;
    SubsequenceTable table;
    Segment changed;

    [[nodiscard]] int tasks() const { return changed.last / kRowsPerTask + 1; }

    template <class Team>
    HS_PORTABLE void operator()(Team team, int task) const {
        team.forEach(task * kRowsPerTask, lesser((task + 1) * kRowsPerTask, changed.last + 1),
                     [&](int first) {
                         const int known = greater(first, changed.first - 1);
                         Subsequence there = table.forwards(first, known);
                         Subsequence back = table.backwards(first, known);
                         for (int last = known + 1; last <= route.size(); ++last) {
                             there.append(route.leg(last - 1, last), {}, 1);
                             Subsequence longer;
                             longer.append(route.leg(last, last - 1), back, last - first);
                             table.forwards(first, last) = there;
                             table.backwards(first, last) = back = longer;
                         }
                         table.toEnd(first) = there;
                     });
    }
};

/// The thesis's V: finds each row's best improving move, as sweepRow does. A team takes a row.
struct EvaluateRows {
    PlainRoute route;
    SubsequenceTable table;  ///< Without entries, every piece is walked.
    Objective objective = Objective::tsp;
    Cost cost = 0;
    Neighbourhood neighbourhood = Neighbourhood::swap;
    RowRange rows;
    Candidate* bests = nullptr;  ///< For these rows alone.

    [[nodiscard]] int tasks() const { return rows.end - rows.first; }

    template <class Team>
    HS_PORTABLE void operator()(Team team, int task) const {
        const int first = rows.first + task + 1;
        const Candidate best =
            team.min(table.entries != nullptr ? bestOf<true>(team, first) : bestOf<false>(team, first));
        if (team.isLeader()) bests[task] = best;
    }

private:
    /// A new route, joined from the depot on.
    template <bool kTable>
    class Joined {
    public:
        HS_PORTABLE Joined(const EvaluateRows& work, int upTo)
            : work_(work),
              sums_(kTable ? work.table.forwards(0, upTo) : work.route.walk(0, upTo)),
              at_(upTo) {}

        HS_PORTABLE Joined& stop(int position) { return add(position, position, {}, 1); }
        HS_PORTABLE Joined& forwards(int first, int last) {
            return add(first, last,
                       kTable ? work_.table.forwards(first, last) : work_.route.walk(first, last),
                       last - first + 1);
        }
        HS_PORTABLE Joined& backwards(int first, int last) {
            return add(last, first,
                       kTable ? work_.table.backwards(first, last) : work_.route.walk(last, first),
                       last - first + 1);
        }

        /// The change in cost, once the route goes on from `first` as it did.
        HS_PORTABLE Cost finish(int first) {
            const int end = work_.route.size();
            add(first, end, kTable ? work_.table.toEnd(first) : work_.route.walk(first, end),
                end - first + 1);
            if (work_.objective == Objective::tsp) return sums_.duration - work_.cost;
            return sums_.latency - (work_.objective == Objective::mlpPath ? sums_.duration : 0) - work_.cost;
        }

    private:
        HS_PORTABLE Joined& add(int from, int to, Subsequence piece, int stops) {
            sums_.append(work_.route.leg(at_, from), piece, stops);
            at_ = to;
            return *this;
        }

        const EvaluateRows& work_;
        Subsequence sums_;
        int at_;
    };

    template <bool kTable, class Team>
    [[nodiscard]] HS_PORTABLE Candidate bestOf(Team team, int first) const {
        const int size = route.size();
        Candidate best;
        const auto consider = [&best](Cost change, Move move) {
            if (change < best.change) best = {change, move};
        };
        const auto upTo = [this](int position) { return Joined<kTable>(*this, position); };
        const auto reverse = [&](int last) {
            consider(upTo(first - 1).backwards(first, last).finish(last + 1), Move::reversal({first, last}));
        };
        if (neighbourhood == Neighbourhood::swap) {
            team.forEach(first + 1, size, [&](int second) {
                if (second == first + 1) return reverse(second);
                consider(upTo(first - 1)
                             .stop(second)
                             .forwards(first + 1, second - 1)
                             .stop(first)
                             .finish(second + 1),
                         Move::swap(first, second));
            });
        } else if (neighbourhood == Neighbourhood::twoOpt) {
            team.forEach(first + 1, size, reverse);
        } else if (const int last = first + relocatedCities(neighbourhood) - 1; last < size) {
            team.forEach(0, first - 1, [&](int gap) {
                consider(upTo(gap).forwards(first, last).forwards(gap + 1, first - 1).finish(last + 1),
                         Move::relocation({first, last}, gap, false));
            });
            team.forEach(last + 1, size, [&](int gap) {
                consider(upTo(first - 1).forwards(last + 1, gap).forwards(first, last).finish(gap + 1),
                         Move::relocation({first, last}, gap, false));
            });
        }
        return best;
    }
};

void runOnCpu(CpuDevice& device, const UpdateTable& work);
void runOnCuda(Device& device, const UpdateTable& work);
void runOnCpu(CpuDevice& device, const EvaluateRows& work);
void runOnCuda(Device& device, const EvaluateRows& work);

}  // namespace heuriscope
