#include "engine/support/child_process.hpp"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <system_error>
#include <thread>
#include <utility>

#include "engine/support/text.hpp"

namespace heuriscope {
namespace {

/// With the null that ends them.
std::vector<char*> pointersTo(const std::vector<std::string>& texts) {
    std::vector<char*> pointers(texts.size() + 1);
    std::ranges::transform(texts, pointers.begin(),
                           [](const std::string& text) { return const_cast<char*>(text.c_str()); });
    return pointers;
}

}  // namespace

ChildProcess::Connection::Connection() {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        throw std::system_error(errno, std::generic_category());
    ours = ends[0];
    theirs = ends[1];
}

ChildProcess::Connection::~Connection() {
    close(ours);
    if (theirs >= 0) close(theirs);
}

ChildProcess::ChildProcess(const std::vector<std::string>& arguments,
                           const std::vector<std::string>& settings, Errors errors)
    : channel_(output_.ours, input_.ours), errorChannel_(errors_.ours, -1) {
    std::vector<char*> pointers = pointersTo(arguments);
    std::vector<char*> environment = pointersTo(settings);
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view name(*entry, std::strcspn(*entry, "=") + 1);
        if (std::ranges::none_of(settings, [name](const std::string& own) { return own.starts_with(name); }))
            environment.insert(environment.end() - 1, *entry);
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input_.theirs, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output_.theirs, STDOUT_FILENO);
    if (errors == Errors::kept) posix_spawn_file_actions_adddup2(&actions, errors_.theirs, STDERR_FILENO);
    // In a session of its own: Ctrl-C in our terminal leaves it there to report the result, and it cannot
    // open that terminal to ask something, which would stop it for good.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    const int error =
        posix_spawnp(&id_, pointers.front(), &actions, &attributes, pointers.data(), environment.data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error(error, std::generic_category());
    for (Connection* connection : {&input_, &output_, &errors_}) close(std::exchange(connection->theirs, -1));
}

std::string ChildProcess::complaints() {
    constexpr std::size_t kMostLines = 3;
    constexpr std::size_t kLongestLine = 200;
    while (const auto line = errorChannel_.read(0)) {
        // mpirun rules its messages off with dashes.
        if (line->find_first_not_of("- \t\r") == std::string::npos) continue;
        if (complaints_.size() == kMostLines) complaints_.erase(complaints_.begin());
        complaints_.push_back(printable(trimmed(*line).substr(0, kLongestLine)));
    }
    std::string all;
    for (const std::string& line : complaints_) all += (all.empty() ? "" : " ") + line;
    return all;
}

void ChildProcess::kill() const noexcept {
    if (id_ != 0) ::kill(-id_, SIGKILL);
}

int ChildProcess::finish() noexcept {
    constexpr double kSecondsToLeave = 0.5;
    shutdown(input_.ours, SHUT_WR);
    for (const auto began = Clock::now(); id_ != 0;) {
        const bool overdue = secondsSince(began) > kSecondsToLeave;
        if (overdue) kill();
        int status = 0;
        const int ended = waitpid(id_, &status, overdue ? 0 : WNOHANG);
        if (ended > 0 && WIFEXITED(status)) status_ = WEXITSTATUS(status);
        if (ended > 0 || (ended < 0 && errno != EINTR)) id_ = 0;
        if (ended == 0) std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    return status_;
}

}  // namespace heuriscope
