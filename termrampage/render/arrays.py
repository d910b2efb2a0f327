"""On a small view a numpy call costs more than its arithmetic. These keep calls cheap.

So does the style of the code around them: operands are flat, contiguous and of one type, constants
are 0-d arrays, and a matrix product stands in for broadcasting.
"""

from collections.abc import Callable
from functools import partial
from struct import Struct
from typing import Any, Final

from numpy.typing import NDArray

UNCHECKED: Final = "wrap"  # The fastest way to gather, where few places or none are out of range.


def filler(array: NDArray[Any]) -> Callable[..., None]:
    """Return a function that fills a contiguous array from its arguments, faster than numpy can."""
    return partial(Struct(f"{array.size}{array.dtype.char}").pack_into, array.data, 0)
