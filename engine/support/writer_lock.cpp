#include "engine/support/writer_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/support/errors.hpp"
#include "engine/support/file_system.hpp"
#include "engine/support/text.hpp"

namespace heuriscope {

WriterLock::WriterLock(const std::filesystem::path& file) {
    std::error_code unresolved;
    path_ = std::filesystem::weakly_canonical(file, unresolved);  // A link must not get a lock of its own.
    if (unresolved) path_ = file;
    path_ += "-lock";
    for (;;) {
        descriptor_ = open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (descriptor_ < 0) failToWrite(file, lastSystemError());
        if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
            close(descriptor_);
            throw InputError(printable(file.string()) +
                             ": another Heuriscope is recording to it; stop that run first");
        }
        // The last holder may have removed the file between our opening and our locking it.
        struct stat held {};
        if (fstat(descriptor_, &held) != 0 || held.st_nlink > 0) return;
        close(descriptor_);
    }
}

WriterLock::~WriterLock() {
    // One with anything in it is a user's file that happens to have this name.
    if (lseek(descriptor_, 0, SEEK_END) == 0) unlink(path_.c_str());
    close(descriptor_);
}

}  // namespace heuriscope
