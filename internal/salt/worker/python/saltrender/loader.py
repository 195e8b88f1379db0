"""Loads and runs the tree's files as Salt's loader and its py renderer do."""
import builtins
import functools
import importlib.machinery
import os
import sys
import types

from saltrender import clock, guard, helpers, lines, link, minion

PACKAGE = "salt.loaded.ext"
TAKES_KEYWORDS = 0x08  # the flag of code that has **kwargs

_imported = set()  # the names that this run has put in sys.modules


class _System:
    """The module sys, on the minion's platform."""

    def __getattr__(self, name):
        if name != "platform":
            return getattr(sys, name)
        known = {"Linux": "linux", "Windows": "win32", "Darwin": "darwin"}
        kernel = minion.grains.get("kernel")
        if kernel == "FreeBSD":
            return "freebsd" + minion.grains["kernelrelease"].partition(".")[0]
        return known.get(kernel) or guard.stop("asks about the host")

    def __setattr__(self, name, value):
        setattr(sys, name, value)


STAND_INS = dict(clock.MODULES, sys=_System())


def _import(name, globals=None, locals=None, fromlist=(), level=0):
    if level == 0 and name in STAND_INS:
        return STAND_INS[name]
    try:
        return __import__(name, globals, locals, fromlist, level)
    except ModuleNotFoundError as error:
        (globals or {}).setdefault("__lacking__", error.name)
        raise


def _execute(module, path, source):
    vars(module).update(__file__=path, __builtins__=dict(vars(builtins), __import__=_import))
    exec(lines.compile_file(path, source), vars(module))
    return module


def _utility(name):
    return link.ask("utility", name) or helpers.find("salt.utils." + name)


def _pack(module, kind):
    if kind in ("module", "pillar"):
        module.__salt__ = minion.salt
    vars(module).update(
        __pillar__=minion.pillar, __grains__=minion.grains, __opts__=minion.opts,
        __context__=minion.current["context"],
        __utils__=minion.Functions(lambda name: _utility(name) or helpers.Lacking("salt.utils." + name), lambda name: bool(_utility(name))),
    )  # fmt: skip


class Folder:
    """Imports from a folder of the tree, whose files saltrender supplies."""

    def __init__(self, path):
        if os.path.join(os.path.abspath(path), "").startswith(guard.LIBRARY):
            raise ImportError("a folder of Python's own")
        self.path = path

    def find_spec(self, name, target=None):
        stem = self.path + "/" + name.rpartition(".")[2]
        path = link.recall("find", stem)
        if path is None:
            return None
        spec = importlib.machinery.ModuleSpec(name, None if path == stem else self, origin=path)
        if path != stem + ".py":
            spec.submodule_search_locations = [stem]
        _imported.add(name)
        return spec

    def create_module(self, spec):
        pass

    def exec_module(self, module):
        path = module.__spec__.origin
        _execute(module, path, link.recall("source", path))
        package, _, kind = module.__name__.rpartition(".")[0].rpartition(".")
        if package == PACKAGE:
            _pack(module, kind)


def reset(library):
    """Forgets all that the tree's code has imported."""
    for name in _imported | {name for name in sys.modules if name.partition(".")[0] == "salt"}:
        sys.modules.pop(name, None)
    for path, finder in list(sys.path_importer_cache.items()):
        if isinstance(finder, Folder):
            del sys.path_importer_cache[path]
    _imported.clear()
    sys.path[:] = library


@link.operation
def load(kind, folder, name):
    """Pairs the full name of each function of a module with the function."""
    package = importlib.import_module(f"{PACKAGE}.{kind}")
    package.__path__ = [folder]
    sys.modules.pop(f"{package.__name__}.{name}", None)
    sys.path.append(folder)
    try:
        module = importlib.import_module(f"{package.__name__}.{name}")
    finally:
        sys.path.remove(folder)
    if isinstance(vars(module).get("__init__"), types.FunctionType):
        module.__init__(minion.opts)
    names = _virtual_names(module, name)
    aliases = getattr(module, "__func_alias__", {})
    exported = getattr(module, "__load__", getattr(module, "__all__", dir(module)))
    return tuple(
        (f"{virtual}.{aliases.get(attribute, attribute)}", getattr(module, attribute))
        for attribute in exported
        if not attribute.startswith("_") and _is_own_function(getattr(module, attribute))
        for virtual in names
    )


def _is_own_function(function):
    return isinstance(function, (types.FunctionType, functools.partial)) and function.__module__.startswith("salt.loaded")


def _virtual_names(module, name):
    if hasattr(module, "__virtual__"):
        verdict = module.__virtual__()
        if isinstance(verdict, tuple):
            verdict = verdict[0]
        if not verdict and hasattr(module, "__lacking__"):
            raise ModuleNotFoundError(name=module.__lacking__)  # which the minion may well have
        if not verdict:
            return ()
        virtual = getattr(module, "__virtualname__", verdict)
        if verdict != name and virtual is not True:
            name = virtual
    return (name, *getattr(module, "__virtual_aliases__", ()))


@link.operation
def call(function, args, keywords):
    keywords = dict(keywords)
    if "__pub_fun" in keywords and not getattr(function, "func", function).__code__.co_flags & TAKES_KEYWORDS:
        keywords = {name: given for name, given in keywords.items() if not name.startswith("__pub_")}
    return function(*args, **keywords)


@link.operation
def collect_grains(function):
    import inspect

    offered = {"proxy": lambda: None, "grains": minion.grains.value}
    return function(**{name: offered[name]() for name in inspect.signature(function).parameters if name in offered})


@link.operation
def render(path, source, variables):
    """What run() returns. As in Salt, the file's top level runs before it is given any name."""
    module = _execute(types.ModuleType(os.path.basename(path).partition(".")[0]), path, source)
    for name in "salt", "pillar", "grains", "opts":
        vars(module).update(dict.fromkeys([name, f"__{name}__"], getattr(minion, name)))
    vars(module).update(variables)
    return module.run()
