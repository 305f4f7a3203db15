"""An xlsx or ods archive that checks the size of each part before a library may parse it."""

import io
import zipfile
from contextlib import suppress
from typing import IO, Any
from xml.parsers import expat

from django.utils.translation import gettext as _

from . import limits
from .lines import text_too_long, too_many_cells, too_many_worksheets
from .records import GridError

_MAX_PARTS = 2_000
_MAX_WEIGHT = 4 * limits.MAX_FILLED_CELLS
_MAX_OPENINGS = 5
_WIDEST_ROW = 16_384
# Styles and the like become heavy objects in openpyxl; cells and their texts are cheap.
_CELL_TAGS = frozenset({"row", "c", "v", "f", "is", "si", "t", "table-row", "table-cell", "p"})
_OTHER_TAG_WEIGHT = 8
# expat reads an unfinished tag or comment again from its start with every piece that it is fed.
_LONGEST_TAG = 256 * 1024
_PIECE = 64 * 1024
# Excel's own limit. openpyxl's search for dates in a format backtracks.
_LONGEST_NUMBER_FORMAT = 255


class GuardedArchive(zipfile.ZipFile):
    def __init__(self, data: bytes) -> None:
        super().__init__(io.BytesIO(data))
        self.has_formulas = False
        self._parts: dict[str, bytes] = {}
        self._openings: dict[str, int] = {}
        self._unpacked = 0
        self._weight = 0
        self._worksheets = 0
        self._cells_in_row = 0
        if len(self.infolist()) > _MAX_PARTS:
            raise too_many_cells()

    def open(self, name: str | zipfile.ZipInfo, *args: Any, **kwargs: Any) -> IO[bytes]:
        info = self.getinfo(name) if isinstance(name, str) else name
        path = info.filename
        self._openings[path] = self._openings.get(path, 0) + 1
        if self._openings[path] > _MAX_OPENINGS:
            raise zipfile.BadZipFile("Several sheets share one part.")
        if path not in self._parts:
            self._parts[path] = self._unpack(info)
            self._check_size(self._parts[path])
        return io.BytesIO(self._parts[path])

    def _unpack(self, info: zipfile.ZipInfo) -> bytes:
        # zipfile bounds its output only for these methods, and only when given a size to read.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile("Not a compression method of xlsx.")
        self._unpacked += info.file_size
        if self._unpacked > limits.MAX_UNPACKED_BYTES:
            cause = _("Unpacked, the file is larger than %(limit)d MB.")
            cause %= {"limit": limits.MAX_UNPACKED_BYTES // limits.MEGABYTE}
            raise GridError("unpacked_too_large", cause)
        with super().open(info) as part:
            return part.read(info.file_size + 1)

    def _check_size(self, part: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._count
        parser.StartDoctypeDeclHandler = _refuse_doctype
        # Broken XML stops openpyxl at the same place, if it needs the part at all.
        with suppress(expat.ExpatError):
            for start in range(0, len(part), _PIECE):
                if start - parser.CurrentByteIndex > _LONGEST_TAG:
                    raise text_too_long()
                parser.Parse(part[start : start + _PIECE], False)
            parser.Parse(b"", True)

    def _count(self, name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition(":")[2]
        self._weight += 1 if tag in _CELL_TAGS else _OTHER_TAG_WEIGHT
        self._cells_in_row = 0 if tag == "row" else self._cells_in_row + (tag == "c")
        if self._weight > _MAX_WEIGHT or self._cells_in_row > _WIDEST_ROW:
            raise too_many_cells()
        if len(attributes.get("formatCode", "")) > _LONGEST_NUMBER_FORMAT:
            raise text_too_long()
        if tag == "f":
            self.has_formulas = True
        elif tag == "sheet":
            self._worksheets += 1
            if self._worksheets > limits.MAX_WORKSHEETS:
                raise too_many_worksheets()


def _refuse_doctype(*declaration: object) -> None:
    raise zipfile.BadZipFile("A document type could define entities that expand without bound.")
