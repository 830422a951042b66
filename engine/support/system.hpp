// What the standard library cannot tell us about the machine.
#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>

namespace heuriscope {

/// The cores that this process may use, which can be fewer than the machine has.
int usableCores();
/// The number of the first of them.
int firstUsableCore();
std::string processorName();
std::string hostName();
std::size_t physicalMemoryBytes();
bool stderrIsTerminal();
/// Whether it is a pipe or a socket that nobody reads any more.
bool isClosedPipe(std::FILE* stream);
/// As under nohup.
bool ignoresHangUps();
/// The processor time that the calling thread has used.
double threadSeconds();

/// Heuriscope's own, under the user's home. They need not exist yet.
std::filesystem::path settingsFolder();
std::filesystem::path dataFolder();

/// Nothing if the bytes are not of that encoding, which has a name that iconv knows.
std::optional<std::string> toUtf8(std::string_view bytes, const char* encoding);

/// Null if it cannot be loaded. It stays loaded for good.
void* loadSharedLibrary(const std::string& name);
void* findSymbol(void* library, const char* name);

}  // namespace heuriscope
