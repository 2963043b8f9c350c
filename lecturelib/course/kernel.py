"""Starting a Jupyter kernel in a folder of its own, to run a notebook in."""

import asyncio
import logging
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from subprocess import DEVNULL
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from jupyter_core.utils import ensure_event_loop
from nbclient import NotebookClient
from nbformat import NotebookNode

QUIET = logging.Logger("kernel", logging.CRITICAL)  # callers report failures in their own words


@contextmanager
def started(
    notebook: NotebookNode, kind: type[NotebookClient] = NotebookClient, **options: Any
) -> Iterator[tuple[Any, Path]]:
    """Yields the client and the kernel's working folder, which is deleted afterwards."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name, _own_event_loop():
        folder = Path(name, "work")
        folder.mkdir()
        # With no folders to search, "python3" is this very Python, whatever a notebook asks for.
        manager = AsyncKernelManager(
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), log=QUIET
        )
        if os.name == "posix":  # so that kernels started together cannot race for a port
            manager.transport, manager.ip = "ipc", str(Path(name, "k"))
        client = kind(notebook, manager, log=QUIET, shutdown_kernel="immediate", **options)
        client.reset_execution_trackers()
        with client.setup_kernel(cleanup_kc=True, cwd=folder, stdout=DEVNULL, stderr=DEVNULL):
            yield client, folder


@contextmanager
def _own_event_loop() -> Iterator[None]:
    """nbclient leaves its thread's loop open, and after a time-out some tasks in it."""
    loop = ensure_event_loop(prefer_selector_loop=True)  # ZeroMQ cannot use Windows's default
    try:
        yield
    finally:
        if not loop.is_running():
            for task in asyncio.all_tasks(loop):
                task.cancel()
            loop.run_until_complete(asyncio.sleep(0))
            loop.close()
