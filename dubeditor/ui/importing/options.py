"""The fields for what a file does not say about itself. Each shows only where it matters."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from dubeditor.formats.options import ReadOptions
from dubeditor.script.frames import parse_rate
from dubeditor.ui.kit.choices import narrow_box, offer
from dubeditor.ui.kit.widgets import STRETCH, Label, column, frame, row, set_role

_ENCODINGS = {
    "": "Detect",
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western (Windows-1252)",
    "iso8859-15": "Western (ISO 8859-15)",
    "mac-roman": "Western (Mac)",
    "cp850": "Western (DOS)",
    "cp1250": "Central European (Windows-1250)",
    "iso8859-2": "Central European (ISO 8859-2)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1251": "Cyrillic (Windows-1251)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp874": "Thai (Windows-874)",
    "cp1258": "Vietnamese (Windows-1258)",
    "gb18030": "Simplified Chinese (GB 18030)",
    "cp950": "Traditional Chinese (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (EUC-KR)",
}
_RATES = ("23.976", "24", "25", "29.97", "30", "48", "50", "59.94", "60")


def _captioned(caption: str, field: QWidget) -> QWidget:
    label = Label(caption, "muted")
    label.setBuddy(field)
    field.setAccessibleName(caption.replace("&", ""))
    return frame("", column(label, field, spacing=3), (0, 0, 0, 0))


class OptionFields(QWidget):
    changed = Signal()

    def __init__(self, is_text: bool) -> None:
        super().__init__()
        self.columns: Mapping[str, int] | None = None
        self.encoding = offer(narrow_box(), _ENCODINGS)
        self.encoding.setMinimumContentsLength(20)
        self.rate = offer(narrow_box(), {"": "Automatic"} | {r: f"{r} fps" for r in _RATES})
        self.start = QLineEdit(placeholderText="Automatic", maxLength=11)
        self.start.setToolTip("The timecode of the picture's first frame, such as 01:00:00:00")
        self.start.setFixedWidth(self.fontMetrics().horizontalAdvance("00:00:00:00") + 36)
        set_role(self.start, "field")
        self.track = narrow_box()
        self.track.setMinimumContentsLength(24)
        self.map_columns = QPushButton("Co&lumns…", autoDefault=False)
        encoding = _captioned("&Encoding", self.encoding)
        self._timing = _captioned("Fr&ame rate", self.rate), _captioned("Starts a&t", self.start)
        self._tracks = _captioned("Trac&k or sheet", self.track)
        columns = column(STRETCH, self.map_columns)
        self.setLayout(row(encoding, self._tracks, *self._timing, STRETCH, columns, spacing=10))
        for field in (*self._timing, self._tracks, self.map_columns):
            field.hide()
        encoding.setVisible(is_text)
        for box in (self.encoding, self.rate, self.track):
            box.activated.connect(self.changed)
        self.start.textEdited.connect(self.changed)

    @property
    def options(self) -> ReadOptions:
        rate, track = self.rate.currentData(), self.track.currentData()
        return ReadOptions(
            encoding=self.encoding.currentData() or None,
            frame_rate=parse_rate(rate) if rate else None,
            start_timecode=self.start.text().strip() or None,
            columns=self.columns,
            track=int(track) if track else None,
        )

    def offer_timing(self) -> None:
        for field in self._timing:
            field.show()

    def offer_tracks(self, names: Sequence[str], unchosen: str) -> None:
        if not self.track.count():
            offer(self.track, {"": unchosen} | {str(n): name for n, name in enumerate(names)})
        self._tracks.show()
