#pragma once

#include "engine/cluster/ranks.hpp"

namespace heuriscope {

/// Null, at once, unless mpirun or srun started this program as one of several. Throws DeviceError if one did
/// and this copy has no MPI.
std::unique_ptr<Post> joinMpi();

}  // namespace heuriscope
