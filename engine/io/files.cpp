#include "engine/io/files.hpp"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <random>

#include "engine/support/errors.hpp"

namespace heuriscope {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const fs::path& path, std::string_view action, std::error_code cause) {
    throw InputError(fmt::format("{}: cannot {} it: {}", path.string(), action, cause.message()));
}

std::error_code lastError() {
    return {errno, std::generic_category()};
}

/// Terminals and pipes are written to, never replaced.
bool isStream(const fs::path& path) {
    std::error_code missing;
    return fs::is_other(path, missing);
}

std::error_code writeDirectly(const fs::path& path, std::string_view text) {
    std::ofstream stream(path, std::ios::binary);
    stream << text;
    stream.close();
    return stream ? std::error_code{} : lastError();
}

/// A new file beside the target, removed again unless it is committed.
class Draft {
public:
    explicit Draft(const fs::path& path) {
        std::error_code unresolved;
        target_ = fs::weakly_canonical(path, unresolved);  // Follows a link instead of replacing it.
        if (unresolved) target_ = path;
        if (fs::is_directory(target_, unresolved))
            fail(path, "write", make_error_code(std::errc::is_a_directory));
        draft_ = target_.parent_path() / fmt::format(".heuriscope-{:08x}", std::random_device{}());
    }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() {
        std::error_code alreadyGone;
        fs::remove(draft_, alreadyGone);
    }

    [[nodiscard]] std::error_code write(std::string_view text) const { return writeDirectly(draft_, text); }

    [[nodiscard]] std::error_code commit() const {
        std::error_code error;
        fs::rename(draft_, target_, error);
        return error;
    }

private:
    fs::path target_;
    fs::path draft_;
};

}  // namespace

std::string readFile(const fs::path& path) {
    std::ifstream stream(path, std::ios::binary);
    if (!stream) fail(path, "read", lastError());
    const auto require = [&path](std::uintmax_t bytes) {
        if (bytes > kLargestFile) throw InputError(path.string() + ": files over 1 GiB are not supported");
    };
    std::string text;
    std::error_code unknown;
    if (const std::uintmax_t size = fs::file_size(path, unknown); !unknown) {
        require(size);
        text.reserve(size);
    }
    std::array<char, 1 << 16> chunk{};
    while (stream.read(chunk.data(), chunk.size()) || stream.gcount() > 0) {
        require(text.size() + stream.gcount());
        text.append(chunk.data(), static_cast<std::size_t>(stream.gcount()));
    }
    if (stream.bad()) fail(path, "read", lastError());
    return text;
}

void writeFile(const fs::path& path, std::string_view text) {
    std::error_code error;
    if (isStream(path)) {
        error = writeDirectly(path, text);
    } else {
        const Draft draft(path);
        error = draft.write(text);
        if (!error) error = draft.commit();
    }
    if (error) fail(path, "write", error);
}

void requireWritable(const fs::path& path) {
    if (isStream(path)) return;
    if (const std::error_code error = Draft(path).write({})) fail(path, "write", error);
}

}  // namespace heuriscope
