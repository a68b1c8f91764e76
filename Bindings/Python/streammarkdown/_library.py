"""The functions of streammarkdown.h."""

from ctypes import CDLL, POINTER, c_char_p, c_int, c_size_t, c_void_p
from pathlib import Path

_SIGNATURES: dict[str, tuple[type | None, list[type]]] = {
    "smd_new": (c_void_p, []),
    "smd_set": (c_int, [c_void_p, c_char_p, c_char_p]),
    "smd_use_terminal": (c_int, [c_void_p]),
    "smd_keep": (c_int, [c_void_p]),
    "smd_resize": (c_int, [c_void_p, c_int, c_int]),
    "smd_feed": (c_int, [c_void_p, c_char_p, c_size_t]),
    "smd_finish": (c_int, [c_void_p]),
    "smd_cancel": (c_int, [c_void_p]),
    "smd_take": (c_void_p, [c_void_p, POINTER(c_size_t)]),
    "smd_snapshot": (c_void_p, [c_void_p, c_char_p, POINTER(c_size_t)]),
    "smd_summary": (c_char_p, [c_void_p]),
    "smd_status": (c_int, [c_void_p]),
    "smd_message": (c_char_p, [c_void_p]),
    "smd_free": (None, [c_void_p]),
}


def _load() -> CDLL:
    loaded = CDLL(str(Path(__file__).with_name("libstreammarkdown.so.0")))
    for name, (result, parameters) in _SIGNATURES.items():
        function = getattr(loaded, name)
        function.restype = result
        function.argtypes = parameters
    return loaded


library = _load()
