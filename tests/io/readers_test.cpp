#include <QDir>
#include <QTemporaryDir>

#include "engine/storage/files.hpp"
#include "engine/storage/instances/instance_loader.hpp"
#include "engine/storage/instances/tour_file.hpp"
#include "tests/support/problems.hpp"

using namespace heuriscope;
using namespace heuriscope::test;

class ReadersTest : public QObject {
    Q_OBJECT

    static RoutingProblem problemFrom(const QString& text) {
        const auto instance = std::make_shared<Instance>(parseInstance(text.toStdString(), "in.tsp"));
        return {instance, instance->usualObjective};
    }

    static Instance ofSize(int size) {
        return randomProblem(Kind::realPlane, size, Objective::tsp).instance();
    }

    static QString coordinates(const QString& type, int size, const QString& rows) {
        return QString("DIMENSION: %1\nEDGE_WEIGHT_TYPE: %2\nNODE_COORD_SECTION\n%3")
            .arg(size)
            .arg(type, rows);
    }

    static QString matrix(const QString& format, int size, const QString& numbers) {
        return QString(
                   "DIMENSION: %1\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: "
                   "%2\nEDGE_WEIGHT_SECTION\n%3")
            .arg(size)
            .arg(format, numbers);
    }

private Q_SLOTS:
    void weightTypes() {
        const std::vector<std::tuple<QString, QString, double>> cases{
            {"EUC_2D", "4.5 0", 5},    {"EUC_2D", "2.5 0", 3},    {"CEIL_2D", "3 4.1", 6},
            {"CEIL_2D", "3 4", 5},     {"EUC_3D", "2 3 6", 7},    {"MAN_2D", "1.3 -2.3", 4},
            {"MAN_3D", "1 -2 3.4", 6}, {"MAX_2D", "1.6 -2.5", 3}, {"MAX_3D", "1 -2 -7.4", 7},
            {"ATT", "10 0", 4},        {"ATT", "30 10", 10},      {"GEO", "0 1.55", 214},
            {"GEO", "0 -1.30", 167},   {"GEO", "0 0", 1}};
        for (const auto& [type, second, distance] : cases) {
            const QString origin = type.endsWith("3D") ? "1 0 0 0\n2 " : "1 0 0\n2 ";
            const RoutingProblem problem = problemFrom(coordinates(type, 2, origin + second));
            QVERIFY2(problem.distance()(0, 1) == distance, qPrintable(type + " " + second));
            QCOMPARE(problem.distance()(1, 1), 0.0);
        }
    }

    void everyMatrixFormatGivesTheSameMatrix() {
        const std::vector<double> expected{0, 12, 13, 14, 12, 0, 23, 24, 13, 23, 0, 34, 14, 24, 34, 0};
        const std::vector<std::pair<QString, QString>> cases{
            {"FULL_MATRIX", "99 12 13 14 12 -1 23\n24 13 23 99 34 14 24 34 99"},
            {"UPPER_ROW", "12\n13\n14\n23\n24\n34\n"},
            {"LOWER_ROW", "12 13 23 14 24 34"},
            {"UPPER_DIAG_ROW", "0 12 13 14 0 23 24 0 34 0"},
            {"LOWER_DIAG_ROW", "0 12 0 13 23 0 14 24 34 0\nEOF"},
            {"UPPER_COL", "12 13 23 14 24 34"},
            {"LOWER_COL", "12 13 14 23 24 34"},
            {"UPPER_DIAG_COL", "0 12 0 13 23 0 14 24 34 0"},
            {"LOWER_DIAG_COL", "0 12 13 14 0 23 24 0 34 0"}};
        for (const auto& [format, numbers] : cases) {
            QVERIFY2(problemFrom(matrix(format, 4, numbers)).instance().weights == expected,
                     qPrintable(format));
        }
    }

    void aLowerTriangleWithItsDiagonalIsReadByRows() {
        const RoutingProblem problem = problemFrom(matrix("LOWER_DIAG_ROW", 4, "0 7 0 8 9 0 2 3 5 0"));
        QVERIFY(problem.distance()(1, 2) == 9 && problem.distance()(0, 3) == 2);
    }

    void asymmetricRowsLeaveTheirCity() {
        const RoutingProblem problem = problemFrom(matrix("FULL_MATRIX", 3, "0 0 5\n5 0 0\n0 5 0"));
        QVERIFY(!problem.isSymmetric());
        QCOMPARE(problem.evaluate({0, 1, 2}).text(), "0");
        QCOMPARE(problem.evaluate({0, 2, 1}).text(), "15");
    }

    void untidyFilesReadLikeTidyOnes() {
        const auto tidy =
            fingerprint(problemFrom(coordinates("EUC_2D", 3, "1 0 0\n2 30 0\n3 30 40\nEOF\n")).instance());
        const QString untidy =
            "\uFEFFname : x.tsp\r\nCOMMENT: a: b\r\nCOMMENT : c\r\n\r\nTYPE: TSP (someone)\r\nDIMENSION:3\r\n"
            "EDGE_WEIGHT_TYPE\teuc_2d \r\nEDGE_WEIGHT_FORMAT: FUNCTION\r\nFIXED_EDGES_SECTION\r\n-1\r\n"
            "NODE_COORD_SECTION :\r\n003\t3.0e+01 +40.\r\n 1 -0.0 0\r\n\r\n2 30 0\r\n  EOF";
        QCOMPARE(fingerprint(problemFrom(untidy).instance()), tidy);
    }

    void salehipourLayoutsAreFlooredPaths() {
        const QString original =
            "A title: with a colon\nNumber-of-machines: 2\nLowest range: 0\n\nNo.\tx-Coor\ty-Coor\n"
            "0\t0\t0\n1\t2\t2\n2\t2\t7\n";
        for (const QString& text : {original, QString("2\r\n0 0 0\r\n2 2 52\r\n2 7 99\r\n")}) {
            QCOMPARE(problemFrom(text).evaluate({0, 1, 2}).text(), "9");
        }
    }

    void badInstancesNameTheLineAndCause() {
        const std::vector<std::pair<QString, QString>> cases{
            {"", "in.tsp:1: the file is empty"},
            {"hello world", "in.tsp:1: this is not a TSPLIB file"},
            {"hello world\nDIMENSION: 2", "in.tsp:1: 'HELLO' is not a keyword"},
            {"NAME: a\nTYPE: CVRP", "in.tsp:2: TYPE 'CVRP' is not supported"},
            {"TYPE: TOUR", "in.tsp:1: this is a tour"},
            {"DIMENSION: 0", "in.tsp:1: DIMENSION must be a whole number from 1"},
            {"DIMENSION: 99999999999", "in.tsp:1: DIMENSION must be"},
            {"DIMENSION: 2\nDIMENSION: 3", "in.tsp:2: DIMENSION appears twice"},
            {"EDGE_WEIGHT_TYPE: SPECIAL", "in.tsp:1: EDGE_WEIGHT_TYPE 'SPECIAL' is not supported"},
            {"DIMENSION: 2\nEDGE_WEIGHT_TYPE: GEO\nEOF", "in.tsp:3: the file has no NODE_COORD_SECTION"},
            {coordinates("EUC_2D", 3, "1 0 0\n2 1 1\nEOF"), "in.tsp:6: the cities end after 2 of the 3"},
            {coordinates("EUC_2D", 1, "1 0 0\n2 1 1\n"), "in.tsp:5: '2 1 1' follows the 1 cities"},
            {coordinates("EUC_2D", 2, "1 0 0\n1 1 1"), "in.tsp:5: city 1 appears twice"},
            {coordinates("EUC_2D", 2, "1 0 0\n7 1 1"),
             "in.tsp:5: a city's id must be a whole number from 1 to 2"},
            {coordinates("EUC_2D", 2, "1 0 0\n2 nan 1"),
             "in.tsp:5: a coordinate must be a finite number, not 'nan'"},
            {coordinates("EUC_2D", 2, "1 0 0\n2 1"), "in.tsp:5: expected an id and 2 coordinates"},
            {coordinates("EUC_2D", 2, "1 0 0\n2 1 1\nFIXED_EDGES_SECTION\n1 3\n-1"),
             "in.tsp:7: a fixed edge's city must be a whole number from 1 to 2"},
            {coordinates("EUC_2D", 2, "1 0 0\n2 1 1\nFIXED_EDGES_SECTION\n2 2\n-1"),
             "in.tsp:7: a fixed edge joins city 2 to itself"},
            {matrix("UPPER_ROW", 4, "1 2 3 4 5 6\nFIXED_EDGES_SECTION\n1 2\n1 3\n4 1\n-1"),
             "in.tsp:9: city 1 has a third fixed edge"},
            {coordinates("GEO", 1, "1 716 784"), "in.tsp:4: latitude 716"},
            {matrix("UPPER_ROW", 3, "1 2"), "in.tsp:5: the weights end after 2 of the 3"},
            {matrix("UPPER_ROW", 2, "1\n2"), "in.tsp:6: '2' follows the 1 weights"},
            {matrix("UPPER_ROW", 3, "1 x 2"), "in.tsp:5: an edge weight must be a finite number"},
            {matrix("UPPER_ROW", 3, "1 -2 3"), "in.tsp:5: the weight from city 1 to city 3 is negative"},
            {matrix("FULL_MATRIX", 1'000'000, "1 2"),
             "in.tsp:5: the weights end after 2 of the 1000000000000"},
            {"3\n0 0 0\n5 1 1\n", "in.tsp:3: the cities end after 2 of the 4"}};
        for (const auto& [text, message] : cases)
            VERIFY_CONTAINS(refusal([&, &file = text] { problemFrom(file); }), message);
        VERIFY_CONTAINS(refusal([] { loadInstance("nowhere.tsp"); }), "nowhere.tsp: there is no such file");
        VERIFY_CONTAINS(refusal([] { loadInstance("."); }), ".: cannot read it");
    }

    void toursStartAtTheDepotAndKeepTheirDirection() {
        const Tour expected{0, 3, 1, 2};
        for (const char* text :
             {"TYPE : TOUR\nTOUR_SECTION\n2 3\n1 4 -1\n-1\nEOF", "1\n4\n2\n3", "0 3 1 2", "[0, 3, 1, 2, 0]",
              "4\n0 3\n1 2", "Length: 17\nTour: 1 -> 4 -> 2 -> 3", ",0\n0,0\n1,3\n2,1\n3,2"}) {
            QVERIFY2(parseTour(text, "t", ofSize(4)) == expected, text);
        }
        QVERIFY(parseTour(formatTour(randomProblem(Kind::realPlane, 4, Objective::mlpPath), expected), "t",
                          ofSize(4)) == expected);
    }

    void badToursNameTheLineAndCause() {
        const auto message = [](const char* text) {
            return refusal([text] { parseTour(text, "t", ofSize(3)); });
        };
        VERIFY_CONTAINS(message("TOUR_SECTION\n1\n2\n2\n-1"), "t:4: city 2 is visited twice");
        VERIFY_CONTAINS(message("TOUR_SECTION\n1\n3\n-1"),
                        "t:4: the tour visits 2 of 3 cities; city 2 is missing");
        VERIFY_CONTAINS(message("1 2 4"), "t:1: a city's id must be a whole number from 1 to 3");
        VERIFY_CONTAINS(message("DIMENSION: 4\nTOUR_SECTION"),
                        "t:1: DIMENSION is '4' but the instance has 3");
        VERIFY_CONTAINS(message("1 2 3 -1\n1 3 2 -1"), "t:2: the file goes on after its tour");
    }

    void writingReplacesAFileAndLeavesNothingElse() {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("a b.tour").toStdString();
        requireWritable(path);
        writeFile(path, "old");
        writeFile(path, "new");
        QCOMPARE(readFile(path), "new");
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden), QStringList{"a b.tour"});
        VERIFY_CONTAINS(refusal([&] { requireWritable(path + "/deeper"); }), "deeper: cannot write it");
    }
};

SUITE(ReadersTest)
#include "readers_test.moc"
