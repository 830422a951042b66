#include "engine/support/system.hpp"

#include <dlfcn.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <thread>

#include "engine/support/text.hpp"

namespace heuriscope {

int usableCores() {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
    return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

int firstUsableCore() {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return 0;
    int core = 0;
    while (!CPU_ISSET(core, &allowed)) ++core;
    return core;
}

std::string hostName() {
    std::array<char, 256> name{};
    gethostname(name.data(), name.size() - 1);
    return name.data();
}

std::string processorName() {
    std::ifstream info("/proc/cpuinfo");
    for (std::string line; std::getline(info, line);) {
        if (line.starts_with("model name")) return std::string(trimmed(split(line, ':').back()));
    }
    return "CPU";
}

std::size_t physicalMemoryBytes() {
    return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) *
           static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

bool stderrIsTerminal() {
    return isatty(STDERR_FILENO) != 0;
}

double threadSeconds() {
    timespec used{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return static_cast<double>(used.tv_sec) + 1e-9 * static_cast<double>(used.tv_nsec);
}

void* loadSharedLibrary(const std::string& name) {
    return dlopen(name.c_str(), RTLD_NOW);
}

void* findSymbol(void* library, const char* name) {
    return dlsym(library, name);
}

}  // namespace heuriscope
