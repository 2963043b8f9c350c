"""Compiling GLSL once, feeding it arrays, and reading back what it emits.

Call these inside `context.shared`. Every object but the cached programs is deleted after use.
"""

from collections import OrderedDict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import numpy as np
from OpenGL import GL

from ..geometry.arrays import Array
from . import glsl, inputs

KEPT = 64  # programs; each edit of a student's kernel makes another

_programs: OrderedDict[object, int] = OrderedDict()


def use(stages: dict[int, str], outputs: tuple[str, ...] = (), kernel: str = "") -> int:
    """Make these shaders the current program. Errors are reported against `kernel`'s lines."""
    key = (*stages.items(), outputs)
    if key not in _programs:
        _programs[key] = _link(stages, outputs, kernel)
        if len(_programs) > KEPT:
            GL.glDeleteProgram(_programs.popitem(last=False)[1])
    _programs.move_to_end(key)
    GL.glUseProgram(_programs[key])
    return _programs[key]


@contextmanager
def tables(program: int, **arrays: Array) -> Iterator[None]:
    """Let the program's `samplerBuffer` of each name fetch that array's rows, as vec4."""
    limit = int(GL.glGetIntegerv(GL.GL_MAX_TEXTURE_BUFFER_SIZE))
    with ExitStack() as stack:
        for unit, (name, array) in enumerate(arrays.items()):
            if array[..., 0].size > limit:
                raise ValueError(f"this driver takes at most {limit:,} points or parameters")
            scalar = array.shape[-1] == 1
            rows = inputs.padded(array, 1 if scalar else 4)
            storage = stack.enter_context(buffer(GL.GL_TEXTURE_BUFFER, rows.nbytes, rows))
            texture = GL.glGenTextures(1)
            stack.callback(GL.glDeleteTextures, [texture])
            GL.glActiveTexture(GL.GL_TEXTURE0 + unit)
            GL.glBindTexture(GL.GL_TEXTURE_BUFFER, texture)
            GL.glTexBuffer(GL.GL_TEXTURE_BUFFER, GL.GL_R32F if scalar else GL.GL_RGBA32F, storage)
            GL.glUniform1i(GL.glGetUniformLocation(program, name), unit)
        yield


@contextmanager
def buffer(target: int, size: int, data: Array | None = None) -> Iterator[int]:
    name = int(GL.glGenBuffers(1))
    try:
        GL.glBindBuffer(target, name)
        GL.glBufferData(target, size, data, GL.GL_STREAM_COPY)
        yield name
    finally:
        GL.glDeleteBuffers(1, [name])


def read(target: int, shape: tuple[int, ...]) -> Array:
    result = np.empty(shape, np.float32)
    GL.glGetBufferSubData(target, 0, result.nbytes, result.reshape(-1).view(np.uint8))
    return result


def capture(vertices: int, instances: int, outputs: int) -> Array:
    """Run the current vertex shader, and return its vec4 outputs by transform feedback."""
    target = GL.GL_TRANSFORM_FEEDBACK_BUFFER
    with ExitStack() as stack:
        storage = stack.enter_context(buffer(target, instances * vertices * outputs * 16))
        GL.glBindBufferBase(target, 0, storage)
        attributes = GL.glGenVertexArrays(1)  # none are used, but a core context insists
        stack.callback(GL.glDeleteVertexArrays, 1, [attributes])
        GL.glBindVertexArray(attributes)
        GL.glEnable(GL.GL_RASTERIZER_DISCARD)
        GL.glBeginTransformFeedback(GL.GL_POINTS)
        try:
            GL.glDrawArraysInstanced(GL.GL_POINTS, 0, vertices, instances)
        finally:
            GL.glEndTransformFeedback()
        return read(target, (instances, vertices, outputs, 4))


def _link(stages: dict[int, str], outputs: tuple[str, ...], kernel: str) -> int:
    program = GL.glCreateProgram()
    try:
        for stage, source in stages.items():
            shader = GL.glCreateShader(stage)
            GL.glAttachShader(program, shader)
            GL.glDeleteShader(shader)  # takes effect when the program goes
            GL.glShaderSource(shader, source)
            GL.glCompileShader(shader)
            if not GL.glGetShaderiv(shader, GL.GL_COMPILE_STATUS):
                raise glsl.explain(GL.glGetShaderInfoLog(shader).decode(), kernel)
        if outputs:
            GL.glTransformFeedbackVaryings(
                program, len(outputs), outputs, GL.GL_INTERLEAVED_ATTRIBS
            )
        GL.glLinkProgram(program)
        if not GL.glGetProgramiv(program, GL.GL_LINK_STATUS):
            raise glsl.explain(GL.glGetProgramInfoLog(program).decode(), kernel)
    except BaseException:
        GL.glDeleteProgram(program)
        raise
    return int(program)
