// Random instances in random layouts give their own distances or a refusal, and never other distances.
#include <fmt/format.h>

#include <random>

#include "engine/storage/instances/instance_loader.hpp"
#include "engine/storage/instances/table/cells.hpp"
#include "tests/support/problems.hpp"

using namespace heuriscope;
using namespace heuriscope::test;

class LayoutsTest : public QObject {
    Q_OBJECT

    using Row = std::vector<std::string>;

    std::mt19937 random_{7};
    char separator_ = ',';
    bool decimalComma_ = false;

    int below(int count) { return static_cast<int>(random_() % count); }
    std::string oneOf(const Row& choices) { return choices[below(static_cast<int>(choices.size()))]; }

    void drawDialect() {
        separator_ = ",;\t| "[below(5)];
        decimalComma_ = below(3) == 0;
    }

    [[nodiscard]] std::string written(double value) const {
        std::string text = fmt::format("{}", value);
        std::ranges::replace(text, '.', decimalComma_ ? ',' : '.');
        return text;
    }

    std::string nameOf(int city) {
        return oneOf({"Alder", "Plant X", "Long Lane", "Köln", "St. Ives, Cambs", "Mill 12 West"}) +
               static_cast<char>('a' + city);
    }

    std::string joined(const std::vector<Row>& rows) {
        const bool quoteAll = below(5) == 0;
        const std::string ending =
            (below(5) == 0 ? std::string(1, separator_) : "") + oneOf({"\n", "\r\n", "\r"});
        std::string text = oneOf({"", "", "Deliveries" + ending + ending, "# exported on Monday" + ending});
        for (const Row& row : rows) {
            for (std::size_t at = 0; at < row.size(); ++at) {
                const bool quoted = quoteAll || row[at].find(separator_) != std::string::npos;
                text += (at > 0 ? std::string(1, separator_) : "") + (quoted ? '"' + row[at] + '"' : row[at]);
            }
            text += below(15) == 0 ? ending + ending : ending;
        }
        return text;
    }

    /// Nearly all must be read, or refusing everything would pass.
    void expectOwnDistances(Instance (LayoutsTest::*draw)(std::vector<Row>&)) {
        constexpr int kRounds = 3000;
        int refused = 0;
        for (int round = 0; round < kRounds; ++round) {
            drawDialect();
            std::vector<Row> rows;
            const Instance wanted = (this->*draw)(rows);
            const std::string text = joined(rows);
            try {
                QVERIFY2(fingerprint(parseInstance(text, "in")) == fingerprint(wanted), text.c_str());
            } catch (const InputError&) {
                ++refused;
            }
        }
        qInfo("%d of %d were refused", refused, kRounds);
        QVERIFY2(refused < kRounds / 10, qPrintable(QString::number(refused)));
    }

    Instance drawPoints(std::vector<Row>& rows) {
        Instance instance;
        instance.size = 4 + below(12);
        const bool headed = below(3) > 0;
        const bool degrees = headed && below(2) == 0;
        instance.norm = degrees ? Norm::globe : Norm::euclidean;
        const double steps = std::array{1, 10, 100, 10'000}[below(4)];
        Row columns{degrees ? oneOf({"lat", "Latitude", "stop_lat"}) : oneOf({"x", "X (km)"}),
                    degrees ? oneOf({"lng", "LONGITUDE", "stop_lon"}) : oneOf({"y", "Y (km)"})};
        const Row axes = columns;
        for (const char* extra : {"name", "id", "demand", "address", "2024"}) {
            if (below(2) == 0 && (headed || isAmong(extra, "NAME ID")))
                columns.insert(columns.begin(), extra);
        }
        if (headed) std::ranges::shuffle(columns, random_);
        if (headed) rows.push_back(columns);
        const int firstId = below(2);
        for (int city = 0; city < instance.size; ++city) {
            const auto coordinate = [&] {
                return (below(static_cast<int>(160 * steps)) - 80 * steps) / steps;
            };
            const Point point = instance.points.emplace_back(Point{coordinate(), coordinate()});
            Row& row = rows.emplace_back();
            for (const std::string& column : columns) {
                if (column == axes[0] || column == axes[1]) {
                    row.push_back(written(column == axes[0] ? point.x : point.y));
                } else if (column == "name" || column == "address") {
                    row.push_back(column == "name"
                                      ? nameOf(city)
                                      : fmt::format("Kirchweg {} {} Ulm", below(99), 10'000 + below(9999)));
                } else {
                    row.push_back(std::to_string(column == "id" ? firstId + city : 20 + below(500)));
                }
            }
        }
        return instance;
    }

    Instance drawMatrix(std::vector<Row>& rows) {
        Instance instance;
        const int size = instance.size = 4 + below(9);
        instance.norm = Norm::matrix;
        instance.weights.resize(static_cast<std::size_t>(size) * size);
        const int kept = below(4);  // Asymmetric, symmetric, upper, lower.
        const double steps = std::array{1, 10, 100}[below(3)];
        for (int from = 0; from < size; ++from) {
            for (int to = 0; to < size; ++to) {
                const double drawn = below(20) == 0 ? kNoRoad : (14 + below(900)) / steps;
                instance.weights[from * size + to] =
                    from == to ? 0 : (kept > 0 && to < from ? instance.weights[to * size + from] : drawn);
            }
        }
        const std::string empty = separator_ == ' ' ? "-" : oneOf({"", "-"});
        const std::string diagonal = oneOf({"0", "0", empty, "inf", "X", "9999", "NaN"});
        const int labelling = below(3);
        const int labelColumns = below(labelling == 0 ? 3 : 2);
        Row labels;
        for (int city = 0; city < size; ++city)
            labels.push_back(labelling == 0 ? nameOf(city) : std::to_string(city + labelling - 1));
        if (below(3) > 0) {
            rows.emplace_back(labelColumns, separator_ == ' ' ? "from" : oneOf({"", "km"}));
            rows.back().insert(rows.back().end(), labels.begin(), labels.end());
        }
        for (int from = 0; from < size; ++from) {
            Row& row = rows.emplace_back(labelColumns, labels[from]);
            for (int to = 0; to < size; ++to) {
                const bool absent = (kept == 2 && to < from) || (kept == 3 && to > from);
                row.push_back(from == to ? diagonal
                                         : (absent ? empty : written(instance.weights[from * size + to])));
            }
        }
        if (below(4) == 0) rows.push_back({"Distances are by road"});
        return instance;
    }

private Q_SLOTS:
    void coordinates() { expectOwnDistances(&LayoutsTest::drawPoints); }
    void matrices() { expectOwnDistances(&LayoutsTest::drawMatrix); }
};

SUITE(LayoutsTest)
#include "layouts_test.moc"
