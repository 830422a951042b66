#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace heuriscope {

/// Something the user gave us is wrong, and the message says how to put it right.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
    InputError(std::string_view file, int line, std::string_view cause);
};

/// A device failed or ran out of memory.
class DeviceError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Set-up was abandoned because the user asked to stop.
class Cancelled : public std::runtime_error {
public:
    Cancelled() : std::runtime_error("stopped before the search began") {}
};

/// An exception as a plain value, which can cross threads and processes.
struct Failure {
    std::string message;
    bool badInput = false;

    static Failure of(const std::exception& error);
    /// Throws it again, on the caller's thread.
    [[noreturn]] void raise() const;
};

/// A sentence for the user about any exception.
std::string explain(const std::exception& error);

}  // namespace heuriscope
