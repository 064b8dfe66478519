"""Times as a person reads them."""


def timecode(ms: int, decimals: int = 1) -> str:
    """Like 01:23.4, with hours from the first hour on."""
    seconds, fraction = divmod(ms, 1000)
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    clock = f"{minutes:02}:{seconds:02}.{f'{fraction:03}'[:decimals]}"
    return f"{hours}:{clock}" if hours else clock
