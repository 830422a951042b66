// A folder's test classes share one program, whose first argument names the one to run.
#pragma once

#include <QCoreApplication>
#include <QTest>

namespace heuriscope::test {

/// Makes a test class known to `main`, under its file's name without `_test.cpp`.
struct Suite {
    using Run = int (*)(int, char**);

    Suite(const char* source, Run runner) noexcept;

    const char* file;
    Run run;
    const Suite* previous;
};

template <class Tests, class Application>
int runSuite(int count, char** arguments) {
    const Application application(count, arguments);
    Application::setAttribute(Qt::AA_Use96Dpi);
    Tests tests;
    return QTest::qExec(&tests, count, arguments);
}

}  // namespace heuriscope::test

#define SUITE_WITH(Tests, Application) \
    const heuriscope::test::Suite k##Tests(__FILE__, heuriscope::test::runSuite<Tests, Application>);
#define SUITE(Tests) SUITE_WITH(Tests, QCoreApplication)
