// SQLite with owners and exceptions. Values are always bound, and never become part of a statement's text.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "engine/support/state_archive.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace heuriscope {

class Database;

class Query {
public:
    Query(const Database& database, std::string_view sql);

    /// Starts again with these values for its question marks. Texts and bytes must outlive the steps.
    template <class... Values>
    Query& with(const Values&... values) {
        reset();
        [[maybe_unused]] int place = 0;
        (bind(++place, values), ...);
        return *this;
    }

    /// Returns whether there is another row.
    bool step();

    [[nodiscard]] bool isNull(int column) const;
    [[nodiscard]] std::int64_t getInt(int column) const;
    /// NaN for NULL, which is how SQLite stores it.
    [[nodiscard]] double real(int column) const;
    [[nodiscard]] std::string text(int column) const;
    /// Until the next step.
    [[nodiscard]] std::span<const std::uint8_t> bytes(int column) const;

private:
    void reset();
    void bind(int place, std::int64_t value);
    void bind(int place, int value) { bind(place, std::int64_t{value}); }
    void bind(int place, double value);
    void bind(int place, std::string_view value);
    void bind(int place, std::span<const std::uint8_t> value);
    template <class Value>
    void bind(int place, const std::optional<Value>& value) {
        if (value) bind(place, *value);
    }

    const Database* database_;
    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

/// Every failure names the file and the cause. It is an InputError unless the machine failed, as with a full
/// disk. A file that is opened for reading is an input from then on.
class Database {
public:
    enum class Access { read, write, create };

    /// Errors name `shownAs` if it is given.
    Database(const std::filesystem::path& path, Access access, std::string shownAs = {});

    /// Whether the file is an SQLite database, whole or not. Reading its header ourselves would drop the
    /// locks that SQLite holds on it in this process.
    static bool recognises(const std::filesystem::path& path);

    /// One or more statements with no values.
    void execute(const char* sql) const;
    /// The same, where a failure does no harm.
    void attempt(const char* sql) const noexcept;
    template <class... Values>
    void run(std::string_view sql, const Values&... values) const {
        Query(*this, sql).with(values...).step();
    }
    /// The first column of the first row; 0 if there is none.
    [[nodiscard]] std::int64_t number(std::string_view sql) const;

    /// All of `changes` or none.
    template <class Changes>
    void transact(Changes changes) const {
        execute("BEGIN IMMEDIATE");
        try {
            changes();
            execute("COMMIT");
        } catch (...) {
            attempt("ROLLBACK");
            throw;
        }
    }

    void markFormat(int application, int version) const;
    /// Fails unless it is a whole file of that application, in that version or an earlier one.
    void requireFormat(int application, int version, std::string_view kind) const;
    /// Folds any write-ahead log back in, unless a reader has the file open.
    void leaveOneFile() const noexcept { attempt("PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE"); }

    [[noreturn]] void fail(std::string_view cause) const;

private:
    friend class Query;

    void open(const std::string& name, int flags);
    void check(int status) const;

    std::filesystem::path path_;
    std::string name_;
    Access access_;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

}  // namespace heuriscope
