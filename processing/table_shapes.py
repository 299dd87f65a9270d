"""A long column has few distinct cells, or few shapes of them, and most work on it is done once for each."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import count, islice
from typing import Self

import numpy as np
from numpy.typing import NDArray

from .table_cells import MISSING

ALL_ONES = str.maketrans("23456789", "11111111")
_PLAIN_NUMBER = re.compile(r"-?([01]+)(?:\.([01]+))?")
_EXACT_DIGITS = 15  # of a float


class Texts(tuple[str, ...]):
    """A column's cells."""

    @classmethod
    def of(cls, cells: Iterable[str]) -> Self:
        return cells if isinstance(cells, cls) else cls(cells)

    @cached_property
    def _numbered(self) -> tuple[list[str], NDArray[np.intp]]:
        numbers = defaultdict(count().__next__, dict.fromkeys(MISSING, -1))
        codes = np.fromiter(map(numbers.__getitem__, self), np.intp, len(self))
        return list(islice(numbers, len(MISSING), None)), codes

    @property
    def distinct(self) -> list[str]:
        """Without those that mean no value."""
        return self._numbered[0]

    @property
    def codes(self) -> NDArray[np.intp]:
        """Each cell's place in `distinct`, or -1."""
        return self._numbered[1]

    def after_first(self) -> "Texts":
        """The cells under the header, which need not be numbered again."""
        rest = Texts(self[1:])
        if np.count_nonzero(self.codes == 0) == 1 and self.codes[0] == 0:
            vars(rest)["_numbered"] = self.distinct[1:], np.maximum(self.codes[1:] - 1, -1)
            if not re.search(r"[\d\n]", self[0]):  # so no other cell has its shape
                vars(rest)["shapes"] = self.shapes - {self[0]}
        return rest

    @cached_property
    def shapes(self) -> set[str]:
        """The distinct cells with their digits made alike."""
        return set("\n".join(self.distinct).translate(ALL_ONES).split("\n")) - {""}

    @cached_property
    def scaled(self) -> tuple[NDArray[np.int64], int] | None:
        """If all are bare numbers: those in `distinct` as whole numbers, and their common denominator."""
        plain = [match for match in map(_PLAIN_NUMBER.fullmatch, self.shapes) if match]
        if not plain or len(plain) < len(self.shapes):
            return None
        whole, decimals = (max(len(match[part] or "") for match in plain) for part in (1, 2))
        if whole + decimals > _EXACT_DIGITS:
            return None
        numbers = np.fromiter(map(float, self.distinct), np.float64, len(self.distinct))
        return np.rint(numbers * 10**decimals).astype(np.int64), 10**decimals
