"""Starts the editor or a command."""

import multiprocessing


def main() -> None:
    # In a frozen app the engine process starts here too, and must go no further.
    multiprocessing.freeze_support()
    try:
        from dubeditor.cli.app import run

        run()
    except KeyboardInterrupt:
        raise SystemExit(130) from None


if __name__ == "__main__":
    main()
