#pragma once

#include "engine/distributed/ranks.hpp"

namespace heuriscope {

/// Null, at once, unless mpirun or srun started this program as one of several. Throws DeviceError if one did
/// and this copy has no MPI.
std::unique_ptr<Transport> joinMpi();

/// For a process that has no other ranks. Throws InputError if a launcher has started copies of it.
void requireNoUnjoinedTasks();

}  // namespace heuriscope
