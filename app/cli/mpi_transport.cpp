#include "app/cli/mpi_transport.hpp"

#if HEURISCOPE_HAS_MPI
#include <mpi.h>
#endif

#include <algorithm>
#include <thread>

#include "engine/support/system.hpp"

namespace heuriscope {
namespace {

std::optional<std::int64_t> numberIn(const char* variable) {
    const char* text = std::getenv(variable);
    return text != nullptr ? parseInteger(text) : std::nullopt;
}

std::optional<std::int64_t> ranksOfLauncher() {
    const auto ranks = numberIn("OMPI_COMM_WORLD_SIZE");
    return ranks ? ranks : numberIn("PMI_SIZE");
}

/// Starting MPI without a launcher takes about a third of a second.
bool wasLaunchedAsRank() {
    if (const auto ranks = ranksOfLauncher()) return *ranks > 1;
    return numberIn("PMIX_RANK") && numberIn("SLURM_STEP_NUM_TASKS").value_or(2) > 1;
}

/// How many copies of this command a launcher has started.
std::int64_t launchedTasks() {
    if (const auto ranks = ranksOfLauncher()) return *ranks;
    if (numberIn("SLURM_PTY_PORT")) return 1;  // Only the first task of `srun --pty` has the shell.
    if (const auto tasks = numberIn("SLURM_STEP_NUM_TASKS")) return *tasks;
    // A batch script has its job's SLURM_NTASKS too, but runs once, and in no numbered step.
    constexpr std::int64_t kFirstSpecialStep = 0xFFFFFFF0;
    const std::int64_t step = numberIn("SLURM_STEP_ID").value_or(-1);
    const bool inStep = (step >= 0 && step < kFirstSpecialStep) || numberIn("SLURM_PROCID").value_or(0) > 0;
    return inStep ? numberIn("SLURM_NTASKS").value_or(1) : 1;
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
class MpiTransport final : public Transport {
public:
    MpiTransport() {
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
    ~MpiTransport() override {
        if (!broken_) MPI_Finalize();
    }

    [[nodiscard]] Place place() const override { return place_; }

    void send(int rank, const Bytes& message) override {
        if (broken_) throw DeviceError("a rank has stopped answering");
        // A part that is not full is the last.
        for (std::size_t sent = 0; sent <= message.size(); sent += kPartBytes)
            MPI_Send(message.data() + sent, static_cast<int>(std::min(message.size() - sent, kPartBytes)),
                     MPI_BYTE, rank, 0, MPI_COMM_WORLD);
    }

    Bytes receive(int rank, const std::stop_token& cancel) override {
        Bytes message;
        while (receivePart(rank, cancel, message) == kPartBytes) continue;
        return message;
    }

private:
    /// MPI counts in ints, and a checkpoint can be larger.
    static constexpr std::size_t kPartBytes = 1 << 30;

    /// Appends to `message`, and returns how much.
    std::size_t receivePart(int rank, const std::stop_token& cancel, Bytes& message) {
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
        const std::size_t before = message.size();
        message.resize(before + size);
        MPI_Recv(message.data() + before, size, MPI_BYTE, rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        return size;
    }

    Place place_;
    bool broken_ = false;
};

#endif

}  // namespace

std::unique_ptr<Transport> joinMpi() {
    if (!wasLaunchedAsRank()) return nullptr;
#if HEURISCOPE_HAS_MPI
    return std::make_unique<MpiTransport>();
#else
    throw DeviceError("this copy was built without MPI; install libopenmpi-dev and build it again");
#endif
}

void requireNoUnjoinedTasks() {
    if (launchedTasks() <= 1) return;
    throw InputError(std::to_string(launchedTasks()) +
                     " tasks were started that MPI has not joined, so each would do the same search. Use "
                     "'srun --mpi=pmix' or mpirun for one search on all of them, or 'srun --ntasks=1'");
}

}  // namespace heuriscope
