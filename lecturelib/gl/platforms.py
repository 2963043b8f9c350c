"""Each operating system's way to an OpenGL context that has no window.

A legacy context has the evaluators; a core one has modern GLSL. macOS offers no context with
both, so the two are kept apart everywhere. PyOpenGL's platform modules are imported late,
because each one fails to import where its library is missing.
"""

import ctypes
import sys
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache
from typing import Any

EGL_PLATFORM_DEVICE = 0x313F
EGL_PLATFORM_SURFACELESS = 0x31DD


@dataclass(frozen=True)
class Context:
    activate: Callable[[], object]  # on the calling thread
    release: Callable[[], object]
    destroy: Callable[[], object]


def create(core: bool) -> Context:
    """The new context may have been made current."""
    return {"darwin": _cgl, "win32": _wgl}.get(sys.platform, _egl)(core)


def how_to_get_a_driver() -> str:
    advice = {
        "darwin": "OpenGL comes with macOS, so `lecturelib doctor` may show why it did not start.",
        "win32": "Install the graphics driver from your GPU's maker, and restart the kernel.",
    }
    return advice.get(
        sys.platform,
        "Install Mesa, which needs no graphics card, and restart the kernel.\n"
        "  Debian, Ubuntu: sudo apt install libegl1 libgl1 libopengl0 libgl1-mesa-dri\n"
        "  Fedora:         sudo dnf install mesa-libEGL mesa-libGL mesa-dri-drivers",
    )


def _cgl(core: bool) -> Context:
    from OpenGL import CGL

    lifetime = ExitStack()
    # Asked for 3.2, macOS gives the newest core profile that it has.
    handle = lifetime.enter_context(CGL.headless_context("core3" if core else "legacy"))
    make_current = CGL.library().CGLSetCurrentContext
    return Context(lambda: make_current(handle), lambda: make_current(None), lifetime.close)


def _wgl(core: bool) -> Context:
    from OpenGL.WGL.offscreen import headless_context

    lifetime = ExitStack()
    profile, version = ("core", (3, 3)) if core else ("legacy", (2, 1))
    made = lifetime.enter_context(headless_context(1, 1, profile=profile, version=version))
    return Context(made.make_current, made.release_current, lifetime.close)


def _egl(core: bool) -> Context:
    from OpenGL import EGL

    display, config = _egl_display()
    core_3_3 = [
        *(EGL.EGL_CONTEXT_MAJOR_VERSION, 3, EGL.EGL_CONTEXT_MINOR_VERSION, 3),
        *(EGL.EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL.EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT),
    ]
    EGL.eglBindAPI(EGL.EGL_OPENGL_API)
    attributes = [*(core_3_3 if core else []), EGL.EGL_NONE]
    handle = EGL.eglCreateContext(display, config, EGL.EGL_NO_CONTEXT, attributes)

    def make_current(context: Any) -> None:
        EGL.eglBindAPI(EGL.EGL_OPENGL_API)  # each thread starts out speaking OpenGL ES
        EGL.eglMakeCurrent(display, EGL.EGL_NO_SURFACE, EGL.EGL_NO_SURFACE, context)

    return Context(
        activate=lambda: make_current(handle),
        release=lambda: make_current(EGL.EGL_NO_CONTEXT),
        destroy=lambda: EGL.eglDestroyContext(display, handle),
    )


@cache
def _egl_display() -> tuple[Any, Any]:
    """The first device that works, hardware before software. The default display needs X11."""
    from OpenGL import EGL, error
    from OpenGL.EGL.devices import devices
    from OpenGL.EGL.EXT.platform_base import eglGetPlatformDisplayEXT

    ranked = sorted(devices(), key=lambda device: device.software)
    candidates = [(EGL_PLATFORM_DEVICE, device.handle) for device in ranked]
    wanted = [
        *(EGL.EGL_RENDERABLE_TYPE, EGL.EGL_OPENGL_BIT),
        *(EGL.EGL_SURFACE_TYPE, EGL.EGL_PBUFFER_BIT, EGL.EGL_NONE),
    ]
    for platform, handle in [*candidates, (EGL_PLATFORM_SURFACELESS, None)]:
        config, count = EGL.EGLConfig(), EGL.EGLint()
        try:
            display = eglGetPlatformDisplayEXT(platform, handle, None)
            EGL.eglInitialize(display, None, None)
            EGL.eglChooseConfig(display, wanted, ctypes.pointer(config), 1, count)
        except error.Error:
            continue  # such as a GPU that this user may not open
        if count.value:
            return display, config
    raise RuntimeError("EGL has no device that can run OpenGL")
