"""Compiling with Numba."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, cast

import numba

from games.solver.cache import keep_on_disk

F = TypeVar("F", bound=Callable[..., Any])

# Numba's own annotations leave out the options that skip wrappers, and so save compile time.
_njit: Any = partial(cast(Any, numba).njit, nogil=True, no_cfunc_wrapper=True)


def compiled(function: F) -> F:
    """Compile a function that only other compiled functions call."""
    return cast(F, _njit(no_cpython_wrapper=True)(function))


def entry_point(function: F) -> F:
    """Compile a function that Python calls. It is cached on disk, and lets other threads run."""
    dispatcher = _njit()(function)
    keep_on_disk(dispatcher)
    return cast(F, dispatcher)
