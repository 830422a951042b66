#include "tests/support/suite.hpp"

#include <QFileInfo>
#include <cstdio>
#include <utility>

namespace heuriscope::test {
namespace {

const Suite* latestSuite = nullptr;

}  // namespace

Suite::Suite(const char* source, Run runner) noexcept
    : file(source), run(runner), previous(std::exchange(latestSuite, this)) {}

}  // namespace heuriscope::test

int main(int count, char** arguments) {
    QStringList names;
    for (const auto* suite = heuriscope::test::latestSuite; suite != nullptr; suite = suite->previous) {
        names.prepend(QFileInfo(suite->file).fileName().remove("_test.cpp"));
        if (count < 2 || names.front() != arguments[1]) continue;
        arguments[1] = arguments[0];
        return suite->run(count - 1, arguments + 1);
    }
    std::fprintf(stderr, "Usage: %s %s [Qt Test's arguments]\n", arguments[0], qPrintable(names.join('|')));
    return 2;
}
