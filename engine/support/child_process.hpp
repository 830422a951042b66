#pragma once

#include <vector>

#include "engine/support/line_channel.hpp"

namespace heuriscope {

/// A program that this one talks to in lines. It does not outlive this object.
class ChildProcess {
public:
    /// Where its stderr goes: to `complaints`, or to ours.
    enum class Errors { kept, shown };

    /// The program is looked for on the PATH, and no shell is involved. It has no terminal. `settings`, each
    /// NAME=VALUE, replace those of our environment. Throws std::system_error.
    explicit ChildProcess(const std::vector<std::string>& arguments,
                          const std::vector<std::string>& settings = {}, Errors errors = Errors::kept);
    ~ChildProcess() { finish(); }

    LineChannel& channel() { return channel_; }

    /// Its last few lines on stderr, as one. Call it now and then, or a talkative program would block.
    std::string complaints();

    /// Ends its input, and kills it unless it soon leaves. Returns its exit status, or -1 after a signal.
    int finish() noexcept;
    /// At once, with all that it has started.
    void kill() const noexcept;

private:
    /// Two connected sockets.
    struct Connection {
        Connection();
        Connection(const Connection&) = delete;
        Connection& operator=(const Connection&) = delete;
        ~Connection();

        int ours = -1;
        int theirs = -1;
    };

    Connection input_, output_, errors_;
    LineChannel channel_;
    LineChannel errorChannel_;
    std::vector<std::string> complaints_;
    int id_ = 0;  ///< 0 once it has ended.
    int status_ = -1;
};

}  // namespace heuriscope
