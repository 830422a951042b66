#pragma once

#include "engine/storage/files.hpp"
#include "tests/support/cli_fixture.hpp"
#include "tests/support/suite.hpp"

#define VERIFY_SAYS(reply, text) QVERIFY2((reply).errors.contains(text), qPrintable((reply).errors))

namespace heuriscope::test {

class ScriptFixture : public CliFixture {
protected:
    void write(const QString& name, const std::string& text) const {
        makeFolder(std::filesystem::path(pathOf(name)).parent_path());
        writeFile(pathOf(name), text);
    }

    /// Its body begins on line 2.
    void writeSearch(const QString& name, const std::string& body) const {
        write(name, "def search(problem, settings):\n" + body + '\n');
    }

    /// Round the rectangle, by 0 1 2 3 4, is 14.
    void writeRectangle() const { write("five.csv", "x,y\n0,0\n2,0\n4,0\n4,3\n0,3\n"); }

    static QString example(const char* name) { return QString("\"" HEURISCOPE_EXAMPLES "/%1\"").arg(name); }
};

}  // namespace heuriscope::test
