// A depot, an end and fixed edges, through the files and messages that carry them.
#include "engine/distributed/protocol.hpp"
#include "engine/storage/files.hpp"
#include "tests/support/cli_fixture.hpp"
#include "tests/support/open_routes.hpp"

using namespace heuriscope;
using namespace heuriscope::test;

class OpenRoutesCliTest : public CliFixture {
    Q_OBJECT

    const QString brief_ = " --devices cpu:1 --iterations 30 --json ";

private Q_SLOTS:
    void initTestCase() {
        writeFile(pathOf("line.csv"), "id,name,x,y\n15,C,30,0\n11,A,0,0\n17,E,100,0\n12,B,10,0\n16,D,60,0\n");
        writeFile(pathOf("fixed.tsp"),
                  "DIMENSION: 5\nEDGE_WEIGHT_TYPE: EUC_2D\nFIXED_EDGES_SECTION\n1 3\n2 4\n-1\n"
                  "NODE_COORD_SECTION\n1 0 0\n2 10 0\n3 30 0\n4 60 0\n5 100 0\n");
    }

    void anOpenRouteIsSavedEvaluatedAndRepeated() {
        const Reply reply = cli("solve line.csv --depot b --end 16 --tour-out open.csv" + brief_);
        const Json result = reply.json();
        QVERIFY2(result["cost"] == 150 && result["tour"] == Json({3, 1, 0, 2, 4}), qPrintable(reply.out));
        QVERIFY(result["spec"]["objective"] == "tsp-path" && result["lower_bound"].is_null());
        QVERIFY(readFile(pathOf("open.csv")).ends_with("\n4,5,\"D\",60,0,40,150,\"16\"\n"));
        QVERIFY(cli("evaluate line.csv open.csv --depot B --end D --json").json()["cost"] == 150);
        VERIFY_CONTAINS(cli("evaluate line.csv open.csv --depot B --end E").errors,
                        "must end at 'E', not at 'D'");
        QVERIFY(cli("solve line.csv --depot B --end D --start open.csv" + brief_).json()["cost"] == 150);
        writeFile(pathOf("open.json"), reply.out.toStdString());
        QCOMPARE(outcome(cli("solve open.json --json").json()), outcome(result));
    }

    void wrongEndsAreRefused() {
        for (const auto& [options, message] :
             {std::pair{"line.csv --depot Z", "has no city 'Z' to be the depot"},
              {"line.csv --end A --objective tsp", "a round trip ends at its depot"},
              {"sphere:2 --depot 1", "are for routes"},
              {"fixed.tsp --algorithm insertion", "without fixed edges"}}) {
            const Reply reply = cli("solve " + QString(options) + brief_);
            QCOMPARE(reply.status, 2);
            VERIFY_CONTAINS(reply.errors, message);
        }
    }

    void aRunFileKeepsThemAll() {
        const QString options =
            " --objective tsp-path --depot 5 --algorithm annealed-ils --devices cpu:1 --json ";
        QCOMPARE(cli("solve fixed.tsp --iterations 10 --record fixed.hsrun" + options).status, 0);
        const Json resumed = cli("resume fixed.hsrun --iterations 60 --json").json();
        QVERIFY(resumed["cost"] == 130 && resumed["tour"] == Json({4, 3, 1, 0, 2}));
        QVERIFY(cli("solve fixed.hsrun --iterations 60" + options).json()["cost"] == 130);
    }

    void aStudyVariesTheEnd() {
        writeFile(pathOf("ends.json"), R"({"spec": {"instance": "line.csv", "depot": 12, "devices": "cpu:1",
            "stop": {"iterations": 30}}, "seeds": 1, "measures": ["cost", "length", "latency"],
            "vary": [{"name": "end", "values": ["E", 16]}]})");
        const Reply reply = cli("study ends.json --out ends");
        QVERIFY2(reply.status == 0, qPrintable(reply.errors));
        for (const char* cost : {",110,", ",150,"})
            VERIFY_CONTAINS(QString::fromStdString(readFile(pathOf("ends/runs.csv"))), cost);
    }

    void theProtocolCarriesThemWithoutNames() {
        const RoutingProblem problem =
            ruledProblem(Kind::asymmetricMatrix, 9, {Objective::tspPath, true, 3}, 4);
        RunSpec spec;
        spec.depot = "a name that only the client knows";
        const Problem received = problemFrom(spec, parseJson(dumpJson(instanceJson(problem))));
        QCOMPARE(received->fingerprint(), problem.fingerprint());
        QCOMPARE(received.get<RoutingProblem>().instance().fixedEdges, problem.instance().fixedEdges);
    }
};

SUITE(OpenRoutesCliTest)
#include "open_routes_cli_test.moc"
