#pragma once

#include "engine/support/json.hpp"
#include "engine/support/state_archive.hpp"

namespace heuriscope {

/// Probes as files and messages hold them: long arrays of numbers, and JSON for the rest.
struct ProbeRecord {
    StateArchive arrays;
    Json notes = Json::object();

    [[nodiscard]] StateArchive toArchive() && {
        arrays.parts["notes"] = Json::to_cbor(notes);
        return std::move(arrays);
    }
    /// Throws Damaged and Json::exception.
    static ProbeRecord from(StateArchive archive) {
        Json notes = Json::from_cbor(archive.get<std::uint8_t>("notes"));
        return {std::move(archive), std::move(notes)};
    }
};

}  // namespace heuriscope
