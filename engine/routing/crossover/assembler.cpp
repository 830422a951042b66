#include "engine/routing/crossover/assembler.hpp"

#include <algorithm>
#include <utility>

#include "engine/routing/moves/neighbour_lists.hpp"

namespace heuriscope {
namespace {

/// Adds an edge to one of an exchange's lists, or lets it cancel its entry in the other.
void note(const Edge& edge, std::vector<Edge>& list, std::vector<Edge>& opposite) {
    if (std::erase(opposite, edge) == 0) list.push_back(edge);
}

}  // namespace

Assembler::Assembler(const HostModel& distance, const std::vector<City>& neighbours, Tour parent)
    : distance_(distance),
      neighbours_(neighbours),
      tour_(std::move(parent)),
      positions_(tour_.size()),
      links_(linksOf(tour_)),
      longest_(tour_.size()),
      marks_(tour_.size()) {
    for (int at = 0; at < std::ssize(tour_); ++at) {
        positions_[tour_[at]] = at;
        allowFor({tour_[at], links_[tour_[at]].ends[1]});
    }
}

bool Assembler::fits(const Exchange& exchange) const {
    const auto present = [this](const Edge& edge) { return links_[edge.one].has(edge.other); };
    return std::ranges::all_of(exchange.removed, present) && std::ranges::none_of(exchange.added, present);
}

template <class Visit>
void Assembler::walkFrom(Piece& start, Visit visit) {
    City entry = tour_[start.first];
    City previous =
        start.first < start.last ? links_[entry].besides(tour_[start.first + 1]) : links_[entry].ends[0];
    Piece* piece = &start;
    do {
        const bool forwards = entry == tour_[piece->first];
        visit(*piece, forwards);
        const int exit = forwards ? piece->last : piece->first;
        if (piece->first < piece->last) previous = tour_[forwards ? exit - 1 : exit + 1];
        entry = links_[tour_[exit]].besides(previous);
        previous = tour_[exit];
        piece = &pieceOf(entry);
    } while (piece != &start);
}

std::optional<Exchange> Assembler::complete(Exchange exchange, int largestSubtour) {
    cutAt(exchange.removed);
    relink(exchange.removed, exchange.added);
    for (const Edge& edge : exchange.added) allowFor(edge);
    std::vector<int> sizes;
    for (Piece& start : pieces_) {
        if (start.subtour >= 0) continue;
        sizes.push_back(0);
        walkFrom(start, [&sizes](Piece& piece, bool) {
            piece.subtour = static_cast<int>(sizes.size()) - 1;
            sizes.back() += piece.last - piece.first + 1;
        });
    }
    std::size_t subtours = sizes.size();
    for (; subtours > 1; --subtours) {
        const auto smallest = static_cast<int>(std::ranges::min_element(sizes) - sizes.begin());
        const auto join = sizes[smallest] <= largestSubtour ? cheapestJoin(smallest) : std::nullopt;
        if (!join) break;
        relink(join->removed, join->added);
        for (const Edge& edge : join->removed) note(edge, exchange.removed, exchange.added);
        for (const Edge& edge : join->added) {
            note(edge, exchange.added, exchange.removed);
            allowFor(edge);
        }
        const int into = pieceOf(join->removed.back().one).subtour;
        for (Piece& piece : pieces_) piece.subtour = piece.subtour == smallest ? into : piece.subtour;
        sizes[into] += std::exchange(sizes[smallest], kMostCities + 1);
    }
    relink(exchange.added, exchange.removed);
    return subtours == 1 ? std::optional(std::move(exchange)) : std::nullopt;
}

void Assembler::adopt(const Exchange& exchange) {
    cutAt(exchange.removed);
    relink(exchange.removed, exchange.added);
    // Pieces that stay where they are need no copying.
    std::vector<std::pair<int, Tour>> moved;
    int place = 0;
    walkFrom(pieces_.front(), [&](const Piece& piece, bool forwards) {
        if (piece.first != place || !forwards) {
            Tour& cities =
                moved.emplace_back(place, Tour(tour_.begin() + piece.first, tour_.begin() + piece.last + 1))
                    .second;
            if (!forwards) std::ranges::reverse(cities);
        }
        place += piece.last - piece.first + 1;
    });
    for (auto& [at, cities] : moved) {
        std::ranges::copy(cities, tour_.begin() + at);
        for (const City city : cities) positions_[city] = at++;
    }
}

void Assembler::allowFor(const Edge& edge) {
    const Cost length = distance_(edge.one, edge.other);
    for (const City city : {edge.one, edge.other}) longest_[city] = std::max(longest_[city], length);
}

void Assembler::relink(const std::vector<Edge>& removed, const std::vector<Edge>& added) {
    for (const auto& [one, other] : removed) {
        links_[one].replace(other, Link::kNone);
        links_[other].replace(one, Link::kNone);
    }
    for (const auto& [one, other] : added) {
        links_[one].replace(Link::kNone, other);
        links_[other].replace(Link::kNone, one);
    }
}

/// The edge back to the depot always ends a piece.
void Assembler::cutAt(const std::vector<Edge>& edges) {
    pieces_.assign(1, {0, static_cast<int>(tour_.size()) - 1});
    for (const auto& [one, other] : edges) {
        const auto [low, high] = std::minmax(positions_[one], positions_[other]);
        if (high == low + 1) pieces_.push_back({0, low});
    }
    std::ranges::sort(pieces_, {}, &Piece::last);
    for (std::size_t index = 1; index < pieces_.size(); ++index)
        pieces_[index].first = pieces_[index - 1].last + 1;
}

Assembler::Piece& Assembler::pieceOf(City city) {
    return *std::ranges::lower_bound(pieces_, positions_[city], {}, &Piece::last);
}

std::optional<Exchange> Assembler::cheapestJoin(int subtour) {
    const auto forEachCity = [&](auto visit) {
        for (const Piece& piece : pieces_) {
            for (int at = piece.first; piece.subtour == subtour && at <= piece.last; ++at) visit(tour_[at]);
        }
    };
    forEachCity([this, mark = ++mark_](City city) { marks_[city] = mark; });
    Cost least = kInfiniteCost;
    Edge inner;
    Edge outer;
    forEachCity([&](City city) {
        for (int index = 0; index < kNeighbours; ++index) {
            const City outside = neighbours_[city * kNeighbours + index];
            if (outside < 0 || marks_[outside] == mark_) continue;
            const Cost joined = distance_(city, outside);
            // A join is met from both of its new edges, and from the shorter it passes this test.
            if (2 * joined - longest_[city] - longest_[outside] >= least) continue;
            for (const City next : links_[city].ends) {
                const Cost opened = joined - distance_(city, next);
                for (const City beyond : links_[outside].ends) {
                    const Cost change = opened + distance_(next, beyond) - distance_(outside, beyond);
                    if (change >= least) continue;
                    least = change;
                    inner = {city, next};
                    outer = {outside, beyond};
                }
            }
        }
    });
    if (least == kInfiniteCost) return std::nullopt;
    return Exchange{{inner, outer}, {{inner.one, outer.one}, {inner.other, outer.other}}};
}

}  // namespace heuriscope
