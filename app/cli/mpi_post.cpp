#include "app/cli/mpi_post.hpp"

#if HEURISCOPE_HAS_MPI
#include <mpi.h>
#endif

#include <algorithm>
#include <climits>
#include <thread>

#include "engine/support/system.hpp"

namespace heuriscope {
namespace {

/// Starting MPI without a launcher takes about a third of a second.
bool wasLaunchedAsRank() {
    const auto count = [](const char* name) {
        const char* text = std::getenv(name);
        return text != nullptr ? parseInteger(text) : std::nullopt;
    };
    for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"}) {
        if (const auto ranks = count(name)) return *ranks > 1;
    }
    return count("PMIX_RANK") && count("SLURM_STEP_NUM_TASKS").value_or(2) > 1;
}

#if HEURISCOPE_HAS_MPI

/// MPI's own waiting would spin on a core for as long as a run is paused.
template <class Done>
void await(Done done, const std::stop_token& cancel) {
    // Longer than a round, since waking from a nap would add 1% or more to each.
    constexpr double kSpinningSeconds = 0.030;
    constexpr double kLongestNap = 0.002;
    // When a rank dies, mpirun gives the others a second. A healthy one answers far sooner, once it is set
    // up.
    constexpr double kSecondsAfterCancel = 0.4;
    auto cancelled = Clock::now();
    for (const auto began = Clock::now(); !done();) {
        if (!cancel.stop_requested()) cancelled = Clock::now();
        if (secondsSince(cancelled) > kSecondsAfterCancel)
            throw DeviceError("its rank has stopped answering");
        const double waited = secondsSince(began);
        waited < kSpinningSeconds
            ? std::this_thread::yield()
            : std::this_thread::sleep_for(asDuration(std::min(waited / 100, kLongestNap)));
    }
}

/// MPI's default is to end all ranks on an error, so no call's status needs checking.
class MpiPost final : public Post {
public:
    MpiPost() {
        int provided = 0;
        MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
        MPI_Comm_rank(MPI_COMM_WORLD, &place_.rank);
        MPI_Comm_size(MPI_COMM_WORLD, &place_.ranks);
        MPI_Comm host = MPI_COMM_NULL;
        MPI_Comm cores = MPI_COMM_NULL;
        MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
        MPI_Comm_rank(host, &place_.rankOnHost);
        MPI_Comm_split(host, firstUsableCore(), 0, &cores);
        MPI_Comm_size(cores, &place_.ranksOnTheseCores);
        MPI_Comm_free(&cores);
        MPI_Comm_free(&host);
    }

    /// With a rank lost, finalising would wait for ever. Leaving without it has the launcher end the rest.
    ~MpiPost() override {
        if (!broken_) MPI_Finalize();
    }

    [[nodiscard]] Place place() const override { return place_; }

    void send(int rank, const Bytes& message) override {
        if (broken_) throw DeviceError("a rank has stopped answering");
        if (message.size() > INT_MAX) {
            broken_ = true;
            throw DeviceError("a message between ranks is larger than 2 GB");
        }
        MPI_Send(message.data(), static_cast<int>(message.size()), MPI_BYTE, rank, 0, MPI_COMM_WORLD);
    }

    Bytes receive(int rank, const std::stop_token& cancel) override {
        MPI_Status status;
        try {
            await(
                [&] {
                    int arrived = 0;
                    MPI_Iprobe(rank, 0, MPI_COMM_WORLD, &arrived, &status);
                    return arrived != 0;
                },
                cancel);
        } catch (const DeviceError&) {
            broken_ = true;
            throw;
        }
        int size = 0;
        MPI_Get_count(&status, MPI_BYTE, &size);
        Bytes message(size);
        MPI_Recv(message.data(), size, MPI_BYTE, rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        return message;
    }

private:
    Place place_;
    bool broken_ = false;
};

#endif

}  // namespace

std::unique_ptr<Post> joinMpi() {
    if (!wasLaunchedAsRank()) return nullptr;
#if HEURISCOPE_HAS_MPI
    return std::make_unique<MpiPost>();
#else
    throw DeviceError("this copy was built without MPI; install libopenmpi-dev and build it again");
#endif
}

}  // namespace heuriscope
