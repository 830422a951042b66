#include "engine/io/tour_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/io/decoding.hpp"
#include "engine/io/sheet.hpp"
#include "engine/io/tsplib_syntax.hpp"

namespace heuriscope {
namespace {

void readHeader(Scanner& scanner, int size) {
    if (scanner.atEnd()) scanner.fail("the file is empty");
    if (parseInteger(scanner.peekWord())) return;
    while (!scanner.atEnd()) {
        const Keyword keyword = readKeyword(scanner);
        if (keyword.key == "TOUR_SECTION") return;
        if (keyword.key == "TYPE" && keyword.option() != "TOUR") {
            scanner.fail(fmt::format("a tour file has TYPE: TOUR, not {}", inQuotes(keyword.value)));
        }
        if (keyword.key == "DIMENSION" && parseInteger(keyword.value) != size) {
            scanner.fail(
                fmt::format("DIMENSION is {} but the instance has {} cities", inQuotes(keyword.value), size));
        }
    }
    scanner.fail("the file has no TOUR_SECTION");
}

/// From a route that was saved as a table, with each id on its own line still.
std::optional<std::string> cityColumnOf(std::string_view text, const std::string& file) {
    const std::string heading = upperCased(text.substr(0, text.find_first_of("\r\n")));
    if (heading.find("STOP") > 1 || heading.find("CITY") == std::string::npos) return std::nullopt;
    const Sheet sheet(text, file);
    std::string ids;
    for (int row = 1, line = 1; row < sheet.rows(); ++row) {
        // The last row of a round trip is the depot again.
        if (row > 1 && row + 1 == sheet.rows() && sheet.cell(row, 1) == sheet.cell(1, 1)) break;
        ids.append(sheet.lineOf(row) - std::exchange(line, sheet.lineOf(row)), '\n');
        ids += sheet.cell(row, 1);
    }
    return ids;
}

bool atId(const Scanner& scanner) {
    return scanner.atData() && scanner.peekWord() != "-1";
}

int firstIdOf(Scanner lookahead) {
    while (atId(lookahead)) {
        if (parseInteger(lookahead.word()) == 0) return 0;
    }
    return 1;
}

}  // namespace

Tour parseTour(std::string_view text, const std::string& file, int size) {
    std::string plain = decodeText(std::string(text), file);
    if (auto ids = cityColumnOf(plain, file)) plain = std::move(*ids);
    Scanner scanner(plain, file);
    readHeader(scanner, size);
    const int firstId = firstIdOf(scanner);
    const std::string_view what = firstId == 0 ? "a city's id, in a tour that has a city 0," : "a city's id";
    Tour tour;
    std::vector<bool> visited(size);
    while (atId(scanner)) {
        const City city = scanner.integer(scanner.word(), what, firstId, firstId + size - 1) - firstId;
        if (visited[city]) scanner.fail(fmt::format("city {} is visited twice", city + firstId));
        visited[city] = true;
        tour.push_back(city);
    }
    if (std::ssize(tour) < size) {
        const auto missing = std::find(visited.begin(), visited.end(), false) - visited.begin();
        scanner.failAhead(fmt::format("the tour visits {} of {} cities; city {} is missing", tour.size(),
                                      size, missing + firstId));
    }
    while (scanner.peekWord() == "-1") scanner.word();
    if (scanner.atData()) scanner.failAhead("the file goes on after its tour; it must hold just one");
    std::rotate(tour.begin(), std::ranges::find(tour, kDepot), tour.end());
    return tour;
}

std::string formatTour(const RoutingProblem& problem, const Tour& tour) {
    std::string text = fmt::format(
        "NAME : {}.tour\nCOMMENT : {} cost {}, rounding {}\nTYPE : TOUR\nDIMENSION : {}\nTOUR_SECTION\n",
        problem.instance().name, nameIn(kObjectiveNames, problem.objective()), problem.evaluate(tour).text(),
        nameIn(kRoundingNames, problem.distance().rounding), tour.size());
    for (const City city : tour) text += std::to_string(city + 1) + '\n';
    return text + "-1\nEOF\n";
}

}  // namespace heuriscope
