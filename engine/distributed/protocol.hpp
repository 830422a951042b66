// The JSON Lines that `heuriscope-cli serve` speaks. docs/protocol.md describes them.
#pragma once

#include "engine/run/engine.hpp"
#include "engine/run/state/spec_json.hpp"

namespace heuriscope {

/// Raised only by a change that an older partner would misread. New keys and events do not raise it.
inline constexpr int kProtocolVersion = 1;

inline constexpr NameTable<Phase, 4> kPhaseNames{{{"preparing", Phase::preparing},
                                                  {"running", Phase::running},
                                                  {"paused", Phase::paused},
                                                  {"ended", Phase::ended}}};

/// Throws InputError unless it is one JSON object, of modest depth.
Json parseMessage(std::string_view line);

/// The probe that the key `portraits` of `start` asks for.
inline constexpr const char* kSampleProbeName = "population";

/// Null for a function, which its spec describes.
Json instanceJson(const Problem& problem);
/// With null, whatever the spec names on this computer. Throws InputError.
Problem problemFrom(const RunSpec& spec, const JsonField& instance);

Json interestJson(const ProbeNames& probes);
ProbeNames interestFromJson(const JsonField& json);

/// Writes a series of one run's snapshots, each without what the one before has given.
class FrameEncoder {
public:
    Json encode(const Snapshot& snapshot);

private:
    std::optional<RunSpec> spec_;
    std::int64_t curveEnd_ = 0;
};

/// Reads such a series.
class FrameDecoder {
public:
    explicit FrameDecoder(Problem problem) : problem_(std::move(problem)) {}

    /// Throws InputError.
    Snapshot decode(const JsonField& json);

private:
    void takeSpec(const JsonField& json);
    void extendCurve(const JsonField& points);

    Problem problem_;
    std::optional<RunSpec> spec_;
    Curve curve_;
};

}  // namespace heuriscope
