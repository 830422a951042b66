// Users' own tables, and the collection of instances.
#include <QClipboard>
#include <QListWidget>
#include <QPushButton>

#include "engine/storage/instances/collection.hpp"
#include "tests/support/file_server.hpp"
#include "tests/ui/window_fixture.hpp"

using namespace heuriscope;
using namespace heuriscope::test;
using namespace heuriscope::ui;

class ImportWindowTest : public WindowFixture {
    Q_OBJECT

    [[nodiscard]] const Instance& cities() const { return *frame().scene->loaded->instance; }
    [[nodiscard]] bool canAccept() const {
        return find<QPushButton>("accept") != nullptr && find<QPushButton>("accept")->isEnabled();
    }
    [[nodiscard]] QString saved(const char* name) const {
        return QString::fromStdString(readFile(folder_->filePath(name).toStdString()));
    }

private Q_SLOTS:
    void init() { openFreshWindow(); }
    void cleanupTestCase() { window_.reset(); }

    void pickedColumnsReachTheMapTheExportsAndTheNextStart() {
        const QString path =
            file("shops.csv",
                 "Shop;N;E;Sales\n<b>Köln & Co;50,9;7;3\nBonn;50,7;7,1;9\nUlm;48,4;10;2\nKiel;54,3;10,1;4\n");
        workspace().open(path);
        AWAIT(find<QComboBox>("role2") != nullptr);
        QVERIFY(!canAccept() && text("problem").contains("choose one x and one y"));
        find<QComboBox>("role2")->setCurrentText("lat");
        find<QComboBox>("role3")->setCurrentText("lon");
        AWAIT(canAccept());
        VERIFY_CONTAINS(text("summary"), "4 cities from columns 'N' (lat) and 'E' (lon), with great-circle");
        QTest::keyClick(find<QComboBox>("role2")->window()->focusWidget(), Qt::Key_Return);
        AWAIT(isSolving("shops"));
        click("stopButton");
        AWAIT(phase() == Phase::ended);

        exportFigure(*find<Figure>("tour"), folder_->filePath("map.svg"));
        VERIFY_CONTAINS(saved("map.svg"), "&lt;b&gt;Köln &amp; Co");
        answerDialog("save", folder_->filePath("route.geojson"));
        VERIFY_CONTAINS(saved("route.geojson"), "[10.0,48.4]");
        find<QAction>("copyCommand")->trigger();
        VERIFY_CONTAINS(QGuiApplication::clipboard()->text(), "--columns name,lat,lon,skip");
        QCOMPARE(RunFile(workspace().controller.path().toStdString()).instance()->names, cities().names);
        window_->close();
        openWindow();
        workspace().restoreLastRun();
        AWAIT(isSolving("shops") && cities().norm == Norm::globe);
    }

    void aPastedMatrixIsSolvedAndABadPasteLeavesItAlone() {
        QGuiApplication::clipboard()->setText("\tA\tB\tC\nA\t0\t1\t5\nB\t5\t0\t1\nC\t1\t5\t0\n");
        QTest::keySequence(window_.get(), QKeySequence::Paste);
        AWAIT(canAccept());
        click("accept");
        AWAIT(frame().snapshot && frame().snapshot->bestCost.real == 3);
        const auto before = frame().scene;
        QGuiApplication::clipboard()->setText("Dear all");
        find<QAction>("paste")->trigger();
        AWAIT(text("bannerText").contains("pasted:1: this is not a TSPLIB file"));
        QVERIFY(frame().scene == before);
    }

    void anAmbiguousMatrixWaitsForItsReading() {
        workspace().open(file("roads.csv", "0,7,8,2\n0,0,9,3\n0,0,0,4\n0,0,0,0\n"));
        AWAIT(find<QComboBox>("tableKind") != nullptr && text("problem").contains("triangle is all zero"));
        QVERIFY(!canAccept() && text("problem").startsWith("roads.csv:1: "));
        VERIFY_CONTAINS(text("problem"), "repeat the other (“A triangle, with zeros opposite”)");
        find<QComboBox>("tableKind")->setCurrentIndex(2);
        AWAIT(canAccept());
        click("accept");
        AWAIT(frame().snapshot && frame().snapshot->bestCost.real == 22);
    }

    void anOpenedTourIsOfferedAsAStart() {
        workspace().open(file("cut.csv", "0,1,inf,inf\n1,0,2,inf\ninf,2,0,3\ninf,inf,3,0\n"));
        AWAIT(canAccept());
        click("accept");
        AWAIT(isSolving("cut"));
        click("stopButton");
        AWAIT(text("bannerText").contains("there is no road from"));
        workspace().open(file("mine.txt", "1,3,2,4,1"));
        AWAIT(canAccept() && find<QPushButton>("accept")->text() == "Start from it");
        click("accept");
        AWAIT(frame().scene->start == Tour({0, 2, 1, 3}));
    }

    void collapsedDistancesAreWarnedOf() {
        workspace().open(
            file("small.tsp",
                 "DIMENSION: 3\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 0.4 0\n3 0 0.2"));
        AWAIT(find<QLabel>("bannerText")->isVisible());
        VERIFY_CONTAINS(text("bannerText"), "at a distance of 0");
    }

    void theCollectionSaysWhenOfflineAndStillOffersTheUsersFolders() {
        FileServer server;
        server.close();
        setUserFolders({QFileInfo(file("depots.csv", "0 0\n1 0\n1 1\n0 1\n5 5")).path().toStdString()});
        find<QAction>("getBenchmarks")->trigger();
        AWAIT(text("problem").contains("Check that you are online"));
        QCOMPARE(find<QPushButton>("fetch")->text(), "Try again");
        AWAIT(text("collectionState").startsWith("1 instance"));
        type("filter", "dep");
        VERIFY_CONTAINS(find<QListWidget>("collection")->currentItem()->text(), "5 cities");
        click("accept");
        AWAIT(isSolving("depots"));
    }
};

SUITE_WITH(ImportWindowTest, QApplication)
#include "import_window_test.moc"
