"""What belongs to the person and the computer, and so not in a project."""

from enum import StrEnum
from pathlib import Path
from typing import cast

from PySide6.QtCore import QByteArray, QSettings

from dubeditor.paths import data_folder

RECENT_PROJECTS = 6


class Preferences:
    def __init__(self) -> None:
        self._file = QSettings(str(data_folder() / "settings.ini"), QSettings.Format.IniFormat)

    def choice[Choice: StrEnum](self, default: Choice) -> Choice:
        """The stored member of `default`'s enumeration."""
        stored = self.text(type(default).__name__.lower())
        return next((member for member in type(default) if member == stored), default)

    def choose(self, choice: StrEnum) -> None:
        self.set(type(choice).__name__.lower(), choice.value)

    def text(self, key: str, default: str = "") -> str:
        return cast(str, self._file.value(key, default, str))

    def layout(self, key: str) -> QByteArray:
        return cast(QByteArray, self._file.value(key, QByteArray(), QByteArray))

    def set(self, key: str, value: str | QByteArray) -> None:
        self._file.setValue(key, value)

    def has(self, key: str) -> bool:
        return self._file.contains(key)

    def remove(self, key: str) -> None:
        self._file.remove(key)

    def languages(self) -> tuple[str, str]:
        """Those of the last project made."""
        return self.text("source_language", "en"), self.text("target_language", "de")

    def recent_projects(self) -> list[Path]:
        """Those that are still there, the latest first."""
        return [path for path in self._recent() if path.is_file()]

    def last_row(self, project: Path) -> int:
        return self._recent().get(project, 0)

    def remember_project(self, project: Path, row: int) -> None:
        others = [entry for entry in self._recent().items() if entry[0] != project]
        self._file.beginWriteArray("recent")
        for index, (path, last_row) in enumerate([(project, row), *others][:RECENT_PROJECTS]):
            self._file.setArrayIndex(index)
            self._file.setValue("path", str(path))
            self._file.setValue("row", last_row)
        self._file.endArray()

    def _recent(self) -> dict[Path, int]:
        rows = {}
        for index in range(self._file.beginReadArray("recent")):
            self._file.setArrayIndex(index)
            rows[Path(self.text("path"))] = cast(int, self._file.value("row", 0, int))
        self._file.endArray()
        return rows
