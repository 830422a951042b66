#include "engine/device/cpu_device.hpp"
#include "engine/device/solo_team.hpp"
#include "engine/routing/construction.hpp"
#include "engine/routing/moves/host_route.hpp"
#include "engine/routing/moves/kick.hpp"
#include "engine/routing/moves/neighbour_moves.hpp"
#include "engine/routing/sweeps/multi_improvement.hpp"
#include "tests/support/problems.hpp"

using namespace heuriscope;
using namespace heuriscope::test;

struct EvaluatedMove {
    Splice splice;
    Cost change;
    Tour result;
    std::optional<Neighbourhood> neighbourhood;
    Move move = {};
};

namespace {

// What each move means, said with the standard library and no Splice.

Tour reversed(Tour tour, Segment segment) {
    std::reverse(tour.begin() + segment.first, tour.begin() + segment.last + 1);
    return tour;
}

Tour swapped(Tour tour, int first, int second) {
    std::swap(tour[first], tour[second]);
    return tour;
}

Tour relocated(Tour tour, Segment segment, int gap, bool turned) {
    if (turned) tour = reversed(tour, segment);
    const auto at = [&tour](int position) { return tour.begin() + position; };
    if (gap > segment.last) {
        std::rotate(at(segment.first), at(segment.last + 1), at(gap + 1));
    } else {
        std::rotate(at(gap + 1), at(segment.first), at(segment.last + 1));
    }
    return tour;
}

Tour exchanged(const Tour& tour, Segment front, Segment back) {
    Tour result;
    for (const Segment part : {Segment{0, front.first - 1}, back, Segment{front.last + 1, back.first - 1},
                               front, Segment{back.last + 1, static_cast<int>(tour.size()) - 1}}) {
        result.insert(result.end(), tour.begin() + part.first, tour.begin() + part.last + 1);
    }
    return result;
}

template <class Route>
Tour orderOf(const Route& route) {
    return {route.cities(), route.cities() + route.size()};
}

/// Every swap, reversal and relocation of any length, and some double bridges.
template <class Route>
std::vector<EvaluatedMove> allMoves(const Route& route, RandomStream& random) {
    const Tour tour = orderOf(route);
    const int size = route.size();
    std::vector<EvaluatedMove> moves;
    const auto add = [&](const Candidate& evaluated, Tour result,
                         std::optional<Neighbourhood> neighbourhood) {
        moves.push_back(
            {evaluated.move.splice(), evaluated.change, std::move(result), neighbourhood, evaluated.move});
    };
    for (int first = 1; first < size; ++first) {
        for (int last = first; last < size; ++last) {
            const Segment segment{first, last};
            if (first < last) {
                add(evaluateSwap(route, first, last), swapped(tour, first, last), Neighbourhood::swap);
                add(evaluateReversal(route, segment), reversed(tour, segment), Neighbourhood::twoOpt);
            }
            const LiftedSegment lifted(route, segment);
            const auto orOpt = segment.size() <= 3
                                   ? std::optional(static_cast<Neighbourhood>(segment.size() + 1))
                                   : std::nullopt;
            for (int gap = 0; gap < size; ++gap) {
                if (!lifted.fits(gap)) continue;
                add(lifted.evaluateInsertion(gap, false), relocated(tour, segment, gap, false), orOpt);
                add(lifted.evaluateInsertion(gap, true), relocated(tour, segment, gap, true), std::nullopt);
            }
            const Splice kick = randomDoubleBridge(random, size, 1, (size - 1) / 2);
            moves.push_back({kick,
                             exchangeChange(route, kick.front, kick.back),
                             exchanged(tour, kick.front, kick.back),
                             {}});
        }
    }
    return moves;
}

/// The lowest sum of changes over all sets of the moves from `from` on that lie beyond position `after`, with
/// a city between any two. The moves are in order of their first position.
Cost bestDisjointByTrial(const std::vector<EvaluatedMove>& moves, std::size_t from = 0, int after = -1) {
    Cost best = 0;
    for (std::size_t at = from; at < moves.size(); ++at) {
        const Segment span = moves[at].splice.span();
        if (span.first > after + 1)
            best = std::min(best, moves[at].change + bestDisjointByTrial(moves, at + 1, span.last));
    }
    return best;
}

template <class Route>
std::vector<EvaluatedMove> movesOfTheThesis(const Route& route, RandomStream& random) {
    auto moves = allMoves(route, random);
    std::erase_if(moves, [](const EvaluatedMove& move) { return !move.neighbourhood; });
    std::ranges::stable_sort(moves, {}, [](const EvaluatedMove& move) { return move.splice.span().first; });
    return moves;
}

/// Calls `check(problem, route, random)` on random routes of a few sizes, with each metric that fits.
template <class Check>
void forRandomRoutes(Check check) {
    for (const int size : {4, 5, 12}) {
        const RoutingProblem problem = problemOfRow(size, size);
        for (const MetricKind metric : {MetricKind::grid, MetricKind::table, MetricKind::rule}) {
            if (!canUse(metric, problem)) continue;
            const auto device = openDevice(wholeCpu());
            const CostModel model = uploadCostModel(problem, metric, *device);
            model.visit([&](const auto& costs) {
                RandomStream random(size, 0, 0);
                Route route(costs, device->allocate<std::byte>(routeBytes(model.shape, size)));
                route.load(SoloTeam{}, randomTour(size, random).data());
                check(problem, route, random);
            });
        }
    }
}

}  // namespace

class MovesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyGainEqualsARecomputation_data() { addProblemRows(); }
    void everyGainEqualsARecomputation() {
        forRandomRoutes([](const RoutingProblem& problem, auto& route, RandomStream& random) {
            // Each round starts from an applied move, so the updated prefix sums are tested too.
            for (int round = 0; round < 8; ++round) {
                const Cost before = walkedCost(problem, orderOf(route));
                QCOMPARE(route.recomputeCost(SoloTeam{}), before);
                const auto moves = allMoves(route, random);
                for (const EvaluatedMove& move : moves) {
                    QCOMPARE(move.change, walkedCost(problem, move.result) - before);
                    route.apply(SoloTeam{}, move.splice);
                    QVERIFY(orderOf(route) == move.result);
                    route.revert(SoloTeam{}, move.splice.span());
                }
                const Splice taken = moves[random.below(static_cast<int>(moves.size()))].splice;
                route.apply(SoloTeam{}, taken);
                route.keep(SoloTeam{}, taken.span());
                for (int at = 0; at < route.size(); ++at) QCOMPARE(route.position(route.city(at)), at);
            }
        });
    }

    void sweepsFindTheBestOfTheirNeighbourhood_data() { addProblemRows(); }
    void sweepsFindTheBestOfTheirNeighbourhood() {
        forRandomRoutes([](const RoutingProblem& /*problem*/, auto& route, RandomStream& random) {
            const auto moves = allMoves(route, random);
            for (int index = 0; index < kNeighbourhoods; ++index) {
                const auto neighbourhood = static_cast<Neighbourhood>(index);
                Cost best = 0;
                std::int64_t count = 0;
                for (const EvaluatedMove& move : moves) {
                    if (move.neighbourhood != neighbourhood) continue;
                    best = std::min(best, move.change);
                    ++count;
                }
                Candidate swept;
                for (int row = 1; row < route.size(); ++row)
                    swept.keepBetter(sweepRow(SoloTeam{}, route, neighbourhood, row));
                QCOMPARE(swept.change, best);
                QCOMPARE(movesIn(neighbourhood, route.size()), count);
            }
        });
    }

    void gainsOfMovesThatDoNotConflictAddUp_data() { addProblemRows(); }
    void gainsOfMovesThatDoNotConflictAddUp() {
        int interleaved = 0;
        forRandomRoutes([&](const RoutingProblem& problem, auto& route, RandomStream& random) {
            const auto moves = movesOfTheThesis(route, random);
            const Cost before = walkedCost(problem, orderOf(route));
            for (int trial = 0; trial < 300; ++trial) {
                // Any moves will do, so each claims to improve, by its place in the list.
                std::vector<Candidate> drawn(30);
                for (Candidate& one : drawn) {
                    const int at = random.below(static_cast<int>(moves.size()));
                    one = {-1 - at, moves[at].move};
                }
                Cost change = 0;
                int spanned = 0;
                multiImprovement(SoloTeam{}, drawn.data(), 30, [&](const Candidate& taken) {
                    route.apply(SoloTeam{}, taken.move.splice());
                    change += moves[-1 - taken.change].change;
                    spanned += taken.move.splice().span().size();
                });
                QCOMPARE(walkedCost(problem, orderOf(route)), before + change);
                interleaved += spanned >= route.size() ? 1 : 0;
                route.revert(SoloTeam{}, {1, route.size() - 1});
            }
        });
        QVERIFY(interleaved > 0);
    }

    void multiExactEqualsBruteForce_data() { addProblemRows(); }
    void multiExactEqualsBruteForce() {
        forRandomRoutes([](const RoutingProblem& problem, auto& route, RandomStream& random) {
            for (int round = 0; round < 4; ++round) {
                const Cost best = walkedCost(problem, orderOf(route)) +
                                  bestDisjointByTrial(movesOfTheThesis(route, random));
                std::vector<Candidate> ends;
                for (int last = 1; last < route.size(); ++last)
                    ends.push_back(bestEndingAt(SoloTeam{}, route, last, {}));
                std::vector<Candidate> plan(route.size());
                exactMultiImprovement(
                    SoloTeam{}, route, {}, ends.data(), plan.data(), [&](const Candidate& taken) {
                        const Cost before = walkedCost(problem, orderOf(route));
                        route.apply(SoloTeam{}, taken.move.splice());
                        QCOMPARE(walkedCost(problem, orderOf(route)), before + taken.change);
                    });
                QCOMPARE(walkedCost(problem, orderOf(route)), best);
            }
        });
    }

    void neighbourMovesJoinACityToANeighbour_data() { addProblemRows(); }
    void neighbourMovesJoinACityToANeighbour() {
        int improving = 0;
        forRandomRoutes([&improving](const RoutingProblem& problem, auto& route, RandomStream& /*random*/) {
            const auto before = findNeighbours(problem, CityFinder::Travel::inward, {});
            const auto after = findNeighbours(problem, CityFinder::Travel::outward, {});
            const Cost cost = walkedCost(problem, orderOf(route));
            for (City city = 0; city < route.size(); ++city) {
                int evaluations = 0;
                const Candidate best =
                    NeighbourMoves(route, {before.data(), after.data(), true}, city, evaluations)
                        .best(SoloTeam{});
                if (!best.improves()) continue;
                ++improving;
                route.apply(SoloTeam{}, best.move.splice());
                QCOMPARE(walkedCost(problem, orderOf(route)), cost + best.change);
                const auto isNeighbour = [&](int offset) {
                    const City beside = route.city((route.position(city) + offset) % route.size());
                    const std::ptrdiff_t first = std::ptrdiff_t{city} * kNeighbours;
                    return std::count(&before[first], &before[first] + kNeighbours, beside) +
                               std::count(&after[first], &after[first] + kNeighbours, beside) >
                           0;
                };
                QVERIFY(isNeighbour(1) || isNeighbour(route.size() - 1));
                route.revert(SoloTeam{}, best.move.splice().span());
            }
        });
        QVERIFY(improving > 0);
    }

    void screeningChangesNoMoveAndNoCount_data() { addProblemRows(); }
    void screeningChangesNoMoveAndNoCount() {
        for (const int size : {9, 10, 31, 200}) {
            const RoutingProblem problem = problemOfRow(size, size);
            const Neighbours neighbours(problem, {});
            const NeighbourLists lists{neighbours.before.data(), neighbours.after.data(), true};
            RandomStream random(size, 0, 0);
            CpuDevice cpu(wholeCpu());
            const CostModel model = uploadCostModel(problem, fastestMetric(problem, Backend::cuda), cpu);
            std::vector<std::byte> memory = HostRoute(problem, randomTour(size, random)).bytes();
            model.visit([&](const auto& costs) {
                Route route(costs, memory.data());
                // A descent, so that the gains shrink to where rounding could hide one.
                for (int visit = 0; visit < 20 * size; ++visit) {
                    std::array<int, 2> counts{};
                    const Candidate screened =
                        NeighbourMoves(route, lists, visit % size, counts[0]).best(SoloTeam{});
                    const Candidate exact =
                        NeighbourMoves(route, lists, visit % size, counts[1]).bestOfAll(SoloTeam{});
                    QVERIFY(!(screened < exact) && !(exact < screened) && counts[0] == counts[1]);
                    if (exact.improves()) route.apply(SoloTeam{}, exact.move.splice());
                }
            });
        }
    }
};

SUITE(MovesTest)
#include "moves_test.moc"
