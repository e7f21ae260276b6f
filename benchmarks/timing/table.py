"""The Markdown table that the benchmark prints, a row at a time."""

from timing.processes import Run

_COLUMNS = ("Faces", "Job", "Elapsed", "Processor", "MB", "Compared", "Target")


def print_heading() -> None:
    _print(*_COLUMNS)
    _print(*["---"] * len(_COLUMNS))


def print_row(faces: int, job: str, run: Run, compared: str = "", target: str = "") -> None:
    memory = f"{run.megabytes:,.0f}" if run.megabytes else ""
    times = map(_duration, (run.seconds, run.cpu_seconds))
    _print(f"{faces:,}" if faces else "", job, *times, memory, compared, target)


def print_beside_floor(
    faces: int, job: str, run: Run, floor: Run, most: float = 0, megabytes: float = 0
) -> None:
    times = run.seconds / floor.seconds
    targets = [verdict(f"{most:g} × floor", times <= most)] if most else []
    targets += [memory_verdict(run, megabytes)] if megabytes else []
    print_row(faces, job, run, f"{times:.2f} × floor", "; ".join(targets))


def verdict(target: str, met: bool) -> str:
    return f"{target}: {'met' if met else '**missed**'}"


def memory_verdict(run: Run, megabytes: float) -> str:
    return verdict(f"{megabytes:,} MB", run.megabytes < megabytes)


def _duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.1f} s"
    return f"{seconds * 1000:.{1 if seconds < 0.01 else 0}f} ms"


def _print(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)
