// Text files that cmake/Embed.cmake compiles in, so that the programs run from anywhere.
#pragma once

#include <span>
#include <string_view>

namespace heuriscope {

struct EmbeddedFile {
    std::string_view name;
    std::string_view text;
};

std::span<const EmbeddedFile> embeddedInstances();
std::span<const EmbeddedFile> embeddedCatalogues();
std::span<const EmbeddedFile> embeddedPlaces();
std::span<const EmbeddedFile> embeddedLessons();
std::span<const EmbeddedFile> embeddedBenchmarkLists();
std::span<const EmbeddedFile> embeddedScriptRunner();
/// Only in a build with CUDA.
std::span<const EmbeddedFile> embeddedKernelHeaders();

}  // namespace heuriscope
