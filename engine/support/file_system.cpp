#include "engine/support/file_system.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "engine/support/errors.hpp"
#include "engine/support/text.hpp"

namespace heuriscope {

std::error_code lastSystemError() {
    return {errno, std::generic_category()};
}

bool isMachineFailure(std::error_code cause) {
    constexpr std::array kOfTheName{ENOENT, ENOTDIR, EISDIR, EEXIST, EACCES,  EPERM,
                                    EROFS,  ELOOP,   EINVAL, ENXIO,  ETXTBSY, ENAMETOOLONG};
    return cause && std::ranges::count(kOfTheName, cause.value()) == 0;
}

void failToWrite(const std::filesystem::path& path, std::error_code cause, std::string_view action) {
    const std::string what = printable(path.string()) + ": cannot " + std::string(action);
    if (isMachineFailure(cause)) throw std::system_error(cause, what);
    throw InputError(what + ": " + cause.message());
}

bool isReadOnly(const std::filesystem::path& path) {
    struct stat file {};
    return stat(path.c_str(), &file) == 0 && S_ISREG(file.st_mode) &&
           ((file.st_mode & S_IWUSR) == 0 || access(path.c_str(), W_OK) != 0);
}

std::error_code createFileLike(const std::filesystem::path& path, const std::filesystem::path& model) {
    struct stat old {};
    const bool replaces = stat(model.c_str(), &old) == 0;
    const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaces ? 0600 : 0666);
    if (file < 0) return lastSystemError();
    if (replaces) {
        // Only root may give a file away, and some file systems have neither owners nor modes.
        [[maybe_unused]] const bool owned =
            fchown(file, old.st_uid, old.st_gid) == 0 || fchown(file, geteuid(), old.st_gid) == 0;
        fchmod(file, old.st_mode & ACCESSPERMS);
    }
    close(file);
    return {};
}

std::error_code syncToDisk(const std::filesystem::path& path) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0) return lastSystemError();
    // EINVAL: this file system cannot sync.
    const std::error_code error = fsync(file) == 0 || errno == EINVAL ? std::error_code() : lastSystemError();
    close(file);
    return error;
}

}  // namespace heuriscope
