#include "engine/storage/packing.hpp"

#include <zstd.h>

#include <algorithm>
#include <memory>
#include <nlohmann/json.hpp>

namespace heuriscope {

Bytes packed(StateArchive archive) {
    nlohmann::json map = nlohmann::json::object();
    for (auto& [name, bytes] : archive.parts) map[name] = nlohmann::json::binary(std::move(bytes));
    const Bytes plain = nlohmann::json::to_cbor(map);
    map.clear();  // A state can take gigabytes.
    const std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    if (!context) throw std::bad_alloc();
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    // Searches hold much the same routes, megabytes apart.
    if (plain.size() > 1 << 19) ZSTD_CCtx_setParameter(context.get(), ZSTD_c_enableLongDistanceMatching, 1);
    Bytes small(ZSTD_compressBound(plain.size()));
    const std::size_t size =
        ZSTD_compress2(context.get(), small.data(), small.size(), plain.data(), plain.size());
    if (ZSTD_isError(size) != 0) throw std::bad_alloc();
    small.resize(size);
    return small;
}

StateArchive unpacked(std::span<const std::uint8_t> bytes) {
    // This also refuses the two sizes that stand for errors.
    const unsigned long long largest = std::max(1ULL << 32, 1000ULL * bytes.size());
    const unsigned long long size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
    if (size > largest) throw Damaged("a compressed part");
    Bytes plain(size);
    if (ZSTD_decompress(plain.data(), plain.size(), bytes.data(), bytes.size()) != size)
        throw Damaged("a checksum");
    nlohmann::json map = nlohmann::json::from_cbor(plain.begin(), plain.end(), true, false);
    if (!map.is_object()) throw Damaged("a compressed part");
    StateArchive archive;
    for (const auto& entry : map.items()) {
        if (entry.value().is_binary())
            archive.parts[entry.key()] = std::move(static_cast<Bytes&>(entry.value().get_binary()));
    }
    return archive;
}

}  // namespace heuriscope
