import time
import tracemalloc


def milliseconds(*jobs, rounds=7):
    """The best time of each. They take turns, so that a busy moment costs them all alike."""
    best = [float("inf")] * len(jobs)
    for _ in range(rounds):
        for k, job in enumerate(jobs):
            started = time.perf_counter()
            job()
            best[k] = min(best[k], 1000 * (time.perf_counter() - started))
    return best


def peak_bytes(job):
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
