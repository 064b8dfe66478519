"""Work in progress, as a bar shows it."""

from dubeditor.engines.events import Loading

MEGABYTE = 1_000_000

# What is being done, and how much of how much. A total of 0 is unknown.
Activity = tuple[str, int, int]


def loading_progress(loading: Loading) -> Activity:
    done, total = loading.done_bytes // MEGABYTE, loading.total_bytes // MEGABYTE
    return loading.message + (f" · {done} of {total} MB" if total else ""), done, total
