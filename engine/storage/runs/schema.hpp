// The tables of a run file. docs/run-files.md says what each holds.
#pragma once

#include "engine/problems/routing/distance.hpp"

namespace heuriscope {

/// "HSRN".
inline constexpr int kApplicationId = 0x4853524E;
/// A reader refuses a higher one. Files of every lower one must go on opening: tests/run/fixtures has them.
inline constexpr int kFormatVersion = 1;

inline constexpr NameTable<Norm, 8> kNormNames{{{"euclidean", Norm::euclidean},
                                                {"manhattan", Norm::manhattan},
                                                {"maximum", Norm::maximum},
                                                {"att", Norm::att},
                                                {"geo", Norm::geo},
                                                {"matrix", Norm::matrix},
                                                {"geom", Norm::geom},
                                                {"globe", Norm::globe}}};

inline constexpr const char* kSchema = R"(
CREATE TABLE run (
    created TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')), program TEXT NOT NULL,
    problem TEXT NOT NULL, fingerprint TEXT NOT NULL, spec TEXT NOT NULL, asked_spec TEXT NOT NULL,
    forked_at INTEGER, setup_seconds REAL, stop_reason TEXT);
CREATE TABLE instance (
    name TEXT NOT NULL, comment TEXT NOT NULL, size INTEGER NOT NULL, norm TEXT NOT NULL,
    rounding TEXT NOT NULL, usual_objective TEXT NOT NULL, matrix BLOB);
CREATE TABLE cities (
    city INTEGER PRIMARY KEY, x REAL, y REAL, z REAL, display_x REAL, display_y REAL, name TEXT);
CREATE TABLE edits (position INTEGER PRIMARY KEY, iteration INTEGER NOT NULL, name TEXT NOT NULL, value TEXT);
CREATE TABLE curve (
    iteration INTEGER PRIMARY KEY, evaluations INTEGER, seconds REAL, best REAL, lowest REAL, mean REAL,
    highest REAL, diversity REAL, islands INTEGER, island_lowest BLOB);
CREATE TABLE frames (
    iteration INTEGER PRIMARY KEY, evaluations INTEGER, seconds REAL, cost, solution BLOB, views BLOB);
CREATE INDEX moments ON frames (iteration, seconds);
CREATE TABLE checkpoints (iteration INTEGER PRIMARY KEY, state BLOB NOT NULL);
CREATE TABLE devices (
    since INTEGER, position INTEGER, device TEXT, name TEXT, units INTEGER, memory_bytes INTEGER,
    kernel_seconds REAL, copy_seconds REAL, idle_seconds REAL, PRIMARY KEY (since, position));
CREATE TABLE repeats (
    seed TEXT, iteration INTEGER, evaluations INTEGER, seconds REAL, best REAL, PRIMARY KEY (seed, iteration))
    WITHOUT ROWID;
)";

/// Only for an instance whose ids do not count from 1.
inline constexpr const char* kIdsSchema = "CREATE TABLE ids (city INTEGER PRIMARY KEY, id TEXT NOT NULL)";

/// Only for an instance that has some.
inline constexpr const char* kFixedEdgesSchema =
    "CREATE TABLE fixed_edges (position INTEGER PRIMARY KEY, one INTEGER NOT NULL, other INTEGER NOT NULL)";

/// The rest of a state that is too long for one row. Older files lack this table.
inline constexpr const char* kCheckpointPartsSchema = R"(
CREATE TABLE IF NOT EXISTS checkpoint_parts (
    iteration INTEGER, position INTEGER, bytes BLOB NOT NULL, PRIMARY KEY (iteration, position));
)";

}  // namespace heuriscope
