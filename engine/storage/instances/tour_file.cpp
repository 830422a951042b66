#include "engine/storage/instances/tour_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "engine/storage/instances/decoding.hpp"
#include "engine/storage/instances/table/cells.hpp"
#include "engine/storage/instances/table/sheet.hpp"
#include "engine/storage/instances/tsplib_syntax.hpp"
#include "engine/support/json.hpp"

namespace heuriscope {
namespace {

class TourReader {
public:
    TourReader(std::string file, const Instance& instance) : file_(std::move(file)), size_(instance.size) {
        cityOfLabel_.reserve(instance.ids.size() + instance.names.size());
        for (const auto* labels : {&instance.ids, &instance.names}) {
            for (City city = 0; city < std::ssize(*labels); ++city) {
                // A name that is a number would hide a position.
                if (labels == &instance.ids || !isNumber((*labels)[city]))
                    cityOfLabel_.emplace((*labels)[city], city);
            }
        }
    }

    Tour read(std::string_view text) {
        if (trimmed(text).empty()) throw InputError(file_, 1, "the file is empty");
        if (trimmed(text).starts_with('{')) {
            takeResult(text);
        } else if (Scanner scanner(text, file_); readTsplibHeader(scanner)) {
            takeList(text.substr(scanner.peekWord().data() - text.data()), scanner.lineAhead());
        } else if (!takeTable(text)) {
            takeList(text, 1);
        }
        dropCountAndReturn();
        return cities();
    }

private:
    struct Stop {
        std::string label;
        int line = 1;
    };

    void takeResult(std::string_view text) {
        const Json result = Json::parse(text, nullptr, false);
        if (!result.contains("tour") || !result["tour"].is_array())
            throw InputError(file_, 1, "this JSON is not a result with a 'tour'");
        for (const Json& city : result["tour"]) stops_.push_back({city.is_number() ? city.dump() : "?"});
        cityOfLabel_.clear();
    }

    bool readTsplibHeader(Scanner& scanner) {
        constexpr int kHeaderLines = 200;
        for (int line = 0; line < kHeaderLines && !scanner.atEnd(); ++line) {
            const Keyword keyword = readKeyword(scanner);
            if (keyword.key == "TOUR_SECTION") return true;
            if (keyword.key == "TYPE" && keyword.option() != "TOUR")
                scanner.fail(fmt::format("a tour file has TYPE: TOUR, not {}", inQuotes(keyword.value)));
            if (keyword.key == "DIMENSION" && parseInteger(keyword.value) != size_)
                scanner.fail(fmt::format("DIMENSION is {} but the instance has {} cities",
                                         inQuotes(keyword.value), size_));
            // formatTour writes positions, whatever ids the instance has.
            if (keyword.key == "COMMENT" && keyword.value.find(", rounding ") != std::string_view::npos)
                cityOfLabel_.clear();
        }
        return false;
    }

    /// A column that numbers the stops, and then one of cities.
    bool takeTable(std::string_view text) {
        const std::string_view top = text.substr(0, text.find_first_of("\r\n"));
        const std::size_t cut = top.find_first_of(",;\t");
        std::string first(top.substr(0, cut));
        std::erase(first, '"');
        if (cut == std::string_view::npos ||
            !(first.empty() || isAmong(first, "STOP ORDER POSITION STEP SEQUENCE")))
            return false;
        const Sheet sheet(text, file_);
        if (first.empty() && sheet.rows() > 0 && sheet.width(0) != 2) return false;
        // So does formatRoute.
        if (isAmong(first, "STOP") && isAmong(sheet.cell(0, 1), "CITY") && parseInteger(sheet.cell(1, 1)))
            cityOfLabel_.clear();
        std::vector<std::pair<double, int>> order;
        for (int row = 1; row < sheet.rows(); ++row) {
            const auto place = parseReal(sheet.cell(row, 0));
            if (!place)
                sheet.fail(row, "a stop's number must be a number, not " + inQuotes(sheet.cell(row, 0)));
            order.emplace_back(*place, row);
        }
        std::ranges::sort(order);
        for (const auto& [place, row] : order)
            stops_.push_back({idOf(sheet.cell(row, 1)), sheet.lineOf(row)});
        return true;
    }

    void takeList(std::string_view text, int firstLine) {
        stops_.reserve(size_ + 2);
        bool ended = false;
        for (Scanner scanner(text, file_); !scanner.atEnd() && std::ssize(stops_) <= size_ + 2;) {
            const int line = firstLine - 1 + scanner.lineAhead();
            const std::vector<std::string> labels = labelsIn(scanner.line());
            const auto isCity = [this](const std::string& label) {
                return isNumber(label) || cityOfLabel_.contains(label);
            };
            // A heading, a remark or EOF; or "Tour:" before the cities.
            const bool worded = !labels.empty() && !isCity(labels.front());
            if (worded && (stops_.empty() || ended || isAmong(labels.front(), "EOF # ```")) &&
                std::ssize(labels) <= size_)
                continue;
            for (const std::string& label : std::span(labels).subspan(
                     worded && stops_.empty() && labels.front().ends_with(':') ? 1 : 0)) {
                if (ended && label != "-1")
                    throw InputError(file_, line, "the file goes on after its tour; it must hold just one");
                ended = label == "-1";
                if (!ended) stops_.push_back({label, line});
                lastLine_ = line;
            }
        }
    }

    [[nodiscard]] std::vector<std::string> labelsIn(std::string_view line) const {
        if (cityOfLabel_.contains(textOf(line))) return {textOf(line)};
        if (parseInteger(line)) return {idOf(line)};  // The usual line, spared the splitting.
        std::string cells(line);
        std::ranges::replace_if(
            cells, [](char c) { return std::string_view(";\t[]\"").find(c) != std::string_view::npos; }, ',');
        std::vector<std::string> labels;
        for (const std::string_view cell : split(cells, ',')) {
            const bool whole = cityOfLabel_.contains(textOf(cell));
            for (const std::string_view word : whole ? std::vector{cell} : words(cell)) {
                if (word != "->" && word != "-" && word != "→") labels.push_back(idOf(word));
            }
        }
        return labels;
    }

    void dropCountAndReturn() {
        const auto isClosed = [this] {
            return std::ssize(stops_) == size_ + 1 && stops_.front().label == stops_.back().label;
        };
        // Concorde puts the count on a line of its own, and pandas a heading 0.
        if (std::ssize(stops_) > size_ && !isClosed() && stops_[0].line != stops_[1].line &&
            (parseInteger(stops_[0].label) == size_ ||
             (stops_[0].label == "0" && std::ranges::count(stops_, "0", &Stop::label) > 1)))
            stops_.erase(stops_.begin());
        if (isClosed()) stops_.pop_back();
    }

    [[nodiscard]] Tour cities() const {
        const auto labelled = std::ranges::count_if(
            stops_, [this](const Stop& stop) { return cityOfLabel_.contains(stop.label); });
        const int firstId = std::ranges::count(stops_, "0", &Stop::label) > 0 ? 0 : 1;
        const auto positionOf = [&](const Stop& stop) {
            const std::int64_t city = parseInteger(stop.label).value_or(-1);
            return city >= firstId && city < firstId + size_ ? static_cast<City>(city - firstId) : -1;
        };
        const bool byLabel =
            labelled == std::ssize(stops_) ||
            labelled > std::ranges::count_if(stops_, [&](const Stop& stop) { return positionOf(stop) >= 0; });
        Tour tour;
        std::vector<bool> visited(size_);
        for (const Stop& stop : stops_) {
            const auto found = cityOfLabel_.find(stop.label);
            const City city =
                !byLabel ? positionOf(stop) : (found != cityOfLabel_.end() ? found->second : -1);
            if (city < 0)
                throw InputError(
                    file_, stop.line,
                    byLabel ? "the instance has no city " + inQuotes(stop.label)
                            : fmt::format("a city's id{} must be a whole number from {} to {}, not {}",
                                          firstId == 0 ? ", in a tour that has a city 0," : "", firstId,
                                          firstId + size_ - 1, inQuotes(stop.label)));
            if (visited[city])
                throw InputError(file_, stop.line, fmt::format("city {} is visited twice", stop.label));
            visited[city] = true;
            tour.push_back(city);
        }
        if (std::ssize(tour) < size_) {
            const auto missing =
                static_cast<City>(std::find(visited.begin(), visited.end(), false) - visited.begin());
            const auto label =
                std::ranges::find(cityOfLabel_, missing, [](const auto& entry) { return entry.second; });
            throw InputError(
                file_, lastLine_,
                fmt::format("the tour visits {} of {} cities; city {} is missing", tour.size(), size_,
                            byLabel && label != cityOfLabel_.end() ? label->first
                                                                   : std::to_string(missing + firstId)));
        }
        std::ranges::rotate(tour, std::ranges::find(tour, kDepot));
        return tour;
    }

    std::string file_;
    int size_;
    std::unordered_map<std::string, City> cityOfLabel_;
    std::vector<Stop> stops_;
    int lastLine_ = 1;
};

}  // namespace

Tour parseTour(std::string_view bytes, const std::string& file, const Instance& instance) {
    return TourReader(file, instance).read(decodeText(std::string(bytes), file));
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
