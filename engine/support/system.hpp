// What the standard library cannot tell us about the machine.
#pragma once

#include <cstddef>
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
/// The processor time that the calling thread has used.
double threadSeconds();

/// Null if it cannot be loaded. It stays loaded for good.
void* loadSharedLibrary(const std::string& name);
void* findSymbol(void* library, const char* name);

}  // namespace heuriscope
