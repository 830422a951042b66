"""Objectives that stay on the GPU, against the same search with NumPy on the CPU."""

import heuriscope as hs
import pytest

needs_gpu = pytest.mark.skipif(len(hs.devices()) < 2, reason="there is no GPU")

BOX = [(-5, 5)] * 7  # Rows of 7 genes are padded.


def objective(x):
    """Every device rounds it alike."""
    return abs(x[:, 0] - 1) + abs(x[:, 6] + 2)


def search(fun, algorithm="de", **options):
    return hs.minimize(fun, BOX, vectorized=True, algorithm=algorithm, iterations=30, x0=[3] * 7, **options)


def assert_same(found, expected):
    assert found.fun == expected.fun and (found.x == expected.x).all()
    assert found.curve["best"].equals(expected.curve["best"])


@needs_gpu
@pytest.mark.parametrize("arrays", ["numpy", "torch", "cupy"])
@pytest.mark.parametrize("algorithm", ["de", "brkga", "pso", "cma-es", "l-shade", "sa"])
def test_the_gpu_repeats_the_cpus_search(arrays, algorithm):
    pytest.importorskip(arrays)
    found = search(objective, algorithm, arrays=arrays, devices="cuda" if arrays == "numpy" else "auto")
    assert found.devices[0].startswith("cuda")
    assert_same(found, search(objective, algorithm))


@needs_gpu
def test_torch_reads_the_engines_memory_on_a_stream_of_its_own():
    torch = pytest.importorskip("torch")
    addresses = set()
    side = torch.cuda.Stream()

    def slow(x):
        assert x.is_cuda and x.dtype == torch.float64 and x.stride() == (8, 1)
        addresses.add(x.data_ptr())
        torch.cuda._sleep(2_000_000)
        return objective(x)

    with torch.cuda.stream(side):
        found = search(slow, arrays="torch", population=4096)
    assert len(addresses) <= 3  # Two generations, and x0.
    assert_same(found, search(objective, population=4096))


@needs_gpu
def test_keys_are_written_back_to_the_gpu():
    def sort(keys):
        return keys.sort() or keys[3]

    on_cpu, on_gpu = (hs.brkga(sort, 9, write_back=True, iterations=10, devices=each) for each in ("cpu", "cuda"))
    assert_same(on_gpu, on_cpu)


def test_torch_on_the_cpu():
    torch = pytest.importorskip("torch")
    weight = torch.ones((), requires_grad=True)
    assert_same(search(lambda x: weight * objective(x), arrays="torch", devices="cpu"), search(objective))
