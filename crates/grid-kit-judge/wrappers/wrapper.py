"""Runs solution.py as the site does: wrapper.py METHOD in-place|returns|compile."""

import importlib
import json
import os
import sys
import threading
import traceback
from pathlib import Path
from typing import Any

# The site imports each of these by name, and then all that is in it.
MODULES = """typing string re datetime collections heapq bisect copy math random statistics
itertools functools operator io sys json builtins"""
METHOD, MODE = sys.argv[1:]


def plain(value: Any) -> Any:
    """Spells what JSON has no form for."""
    return list(value) if hasattr(value, "__iter__") else repr(value)


def serve() -> None:
    code = compile(Path("solution.py").read_bytes(), "solution.py", "exec")
    if MODE == "compile":
        return
    # A module of its own, since dataclasses look theirs up by name.
    module = sys.modules["solution"] = type(sys)("solution")
    scope = vars(module)
    for name in MODULES.split():
        exec(f"from {name} import *", scope)  # noqa: S102
    scope.update({name: importlib.import_module(name) for name in MODULES.split()})
    stdout = sys.stdout
    exec(code, scope)  # noqa: S102
    if "Solution" not in scope:
        raise NameError("the file has no class Solution")
    for line in sys.stdin:
        arguments = json.loads(line)
        returned = getattr(scope["Solution"](), METHOD)(*arguments)
        answer = arguments[0] if MODE == "in-place" else returned
        stdout.write(f"\n\x1e{json.dumps(answer, default=plain)}\n")
        stdout.flush()


def fail(failure: threading.ExceptHookArgs) -> None:
    """Prints the error with only the solution's own frames."""
    frames = traceback.extract_tb(failure.exc_traceback, limit=-20)
    own = [frame for frame in frames if frame.filename == "solution.py"]
    lines = traceback.format_list(own[-3:])
    lines += traceback.format_exception_only(failure.exc_type, failure.exc_value)
    sys.stdout.flush()
    sys.stderr.write("\x1f" + "".join(lines))
    sys.stderr.flush()
    os._exit(1)


threading.excepthook = fail
sys.setrecursionlimit(550_000)
threading.stack_size(255 << 20)
thread = threading.Thread(target=serve)
thread.start()
# Newer Pythons let a thread start no other once the main one has ended.
thread.join()
