"""As much of Jinja as tells an undefined argument."""
import sys

from saltrender import guard


class Undefined:
    pass


class StrictUndefined(Undefined):
    pass


def is_undefined(value):
    return isinstance(value, Undefined)


def __getattr__(name):
    if name.startswith("__"):
        raise AttributeError(name)
    guard.stop(f"uses jinja2.{name}, and this Python has no Jinja")


runtime = sys.modules["jinja2.runtime"] = sys.modules[__name__]
