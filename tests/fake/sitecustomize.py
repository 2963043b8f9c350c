"""Gives ctypes what it has on Windows, with system.c in place of every system library."""

import ctypes


class WinDLL(ctypes.CDLL):
    def __init__(self, name, *_, **__):
        if not any(known in name for known in ("opengl32", "user32", "gdi32", "kernel32")):
            raise OSError(name)
        super().__init__("libOpenGL.so", ctypes.RTLD_GLOBAL)


ctypes.WinDLL, ctypes.windll = WinDLL, ctypes.LibraryLoader(WinDLL)
ctypes.WINFUNCTYPE, ctypes.get_last_error = ctypes.CFUNCTYPE, lambda: 0
