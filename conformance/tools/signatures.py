"""Prints, as JSON, the functions of the Salt that runs it, and of other copies of Salt's package named as arguments.

It reads the source and imports no module, since most of them load only on some hosts. It runs on Python 2 and 3.
"""
import ast
import glob
import json
import os
import sys

import salt.state

KINDS = ("states", "modules", "runners", "wheel")
SSH_WRAPPERS = "client/ssh/wrapper"
KWARGS_TABLES = {"states": "kwargs", "modules": "module_kwargs"}
ANYTHING = "* **"
# Any other decorator may add arguments or take them away.
TRANSPARENT = ("depends", "memoize", "which", "which_bin")


def text(node):
    """The value of a string literal, or else None."""
    value = getattr(node, "value" if type(node).__name__ == "Constant" else "s", None)
    return value if isinstance(value, (str, type(u""))) else None


def texts(node):
    return [text(part) for part in ast.walk(node) if text(part)]


def last_name(node):
    """The c of c, a.b.c or a.b.c()."""
    node = getattr(node, "func", node)
    return getattr(node, "attr", None) or getattr(node, "id", None)


def index(subscript):
    return subscript.slice.value if type(subscript.slice).__name__ == "Index" else subscript.slice


def statements(body):
    """Those that run when a module is imported, on any host."""
    for node in body:
        yield node
        if not isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            for part in ("body", "orelse", "handlers", "finalbody"):
                for inner in statements(getattr(node, part, ())):
                    yield inner


def returned_names(node):
    if isinstance(node, ast.Tuple):
        return returned_names(node.elts[0])
    if isinstance(node, ast.IfExp):
        return returned_names(node.body) + returned_names(node.orelse)
    if isinstance(node, ast.BoolOp):
        return returned_names(node.values[-1]) + returned_names(node.values[-2])
    return [text(node)] if text(node) else []


def makes_functions(node):
    """Whether a node adds to its module a function whose name may be public."""
    if isinstance(node, ast.Subscript):
        return isinstance(node.ctx, ast.Store) and last_name(node.value) == "globals"
    return (
        isinstance(node, ast.Call)
        and last_name(node) == "setattr"
        and last_name(getattr(node.args[0], "value", None)) == "modules"
        and not (text(node.args[1]) or "").startswith("_")
    )


class Function(object):
    def __init__(self, node):
        args = node.args
        positional = [getattr(arg, "arg", None) or arg.id for arg in args.args]
        required = len(positional) - len(args.defaults)
        words = positional[:required] + [name + "?" for name in positional[required:]]
        named = list(zip(getattr(args, "kwonlyargs", ()), getattr(args, "kw_defaults", ())))
        words += ["*"] if args.vararg or named else []
        words += [arg.arg + ("?" if default else "") for arg, default in named]
        words += ["**"] if args.kwarg else []
        is_plain = all(last_name(decorator) in TRANSPARENT for decorator in node.decorator_list)
        self.signature = " ".join(words) if is_plain else ANYTHING
        self.parameters = set(positional + [arg.arg for arg, _ in named])
        self.keys, self.callees = set(), set()
        if args.kwarg or "kwargs" in positional:
            for part in ast.walk(node):
                self.note_kwargs(part)
        if None in self.callees:  # one is chosen as it runs
            self.callees.update(name for name in texts(node) if "." in name)

    def note_kwargs(self, node):
        """Notes a key that is read from **kwargs, or a function that is given them."""

        def is_kwargs(name):
            return "kwarg" in getattr(name, "id", "")

        if isinstance(node, ast.Subscript) and is_kwargs(node.value) and isinstance(node.ctx, ast.Load):
            self.keys.update(texts(node.slice))
        elif isinstance(node, ast.Compare) and is_kwargs(node.comparators[0]):
            self.keys.update(texts(node.left))
        elif isinstance(node, ast.Call) and is_kwargs(getattr(node.func, "value", None)) and node.args:
            self.keys.update(texts(node.args[0]))
        elif isinstance(node, ast.Call):
            spread = getattr(node, "kwargs", None) or any(keyword.arg is None for keyword in node.keywords)
            if spread or any(map(is_kwargs, node.args)):
                self.callees.add(text(index(node.func)) if isinstance(node.func, ast.Subscript) else last_name(node))


class Module(object):
    def __init__(self, name, source):
        tree = ast.parse(source)
        self.is_open = any(map(makes_functions, ast.walk(tree)))
        self.functions, self.imports, assigned, virtual = {}, {}, {}, None
        for node in statements(tree.body):
            if isinstance(node, ast.FunctionDef):
                self.functions.setdefault(node.name, []).append(Function(node))
                virtual = node if node.name == "__virtual__" else virtual
            elif isinstance(node, ast.ImportFrom):
                self.imports.update((alias.asname or alias.name, (node.module, alias.name)) for alias in node.names)
            elif isinstance(node, ast.Assign):
                original = node.value.args[0] if last_name(node.value) == "alias_function" else node.value
                for target in node.targets:
                    assigned[last_name(target)] = node.value
                    if isinstance(original, ast.Name) and original.id in self.functions:
                        self.functions[last_name(target)] = self.functions[original.id]
        self.aliases = ast.literal_eval(assigned["__func_alias__"]) if "__func_alias__" in assigned else {}
        self.names = set(texts(assigned.get("__virtual_aliases__", ast.Pass())))
        declared = text(assigned.get("__virtualname__"))
        self.names.add(virtual and declared or name)
        for node in ast.walk(virtual or ast.Pass()):
            self.names.update(returned_names(node.value) if isinstance(node, ast.Return) else ())


PARSED = {}


def read(path):
    with open(path, "rb") as file:
        return file.read()


def load(package):
    """The modules of one copy of Salt, by their dotted names."""
    modules = {}
    for kind in KINDS + (SSH_WRAPPERS,):
        for path in glob.glob(os.path.join(package, kind, "[!_]*.py")):
            key = os.path.basename(path)[: -len(".py")], read(path)
            if key not in PARSED:
                PARSED[key] = Module(*key)
            modules["salt.%s.%s" % (kind, key[0])] = PARSED[key]
    return modules


def exported(modules, kind):
    """Yields the name, module and definition of each function that Salt's loader could find."""
    for path, module in modules.items():
        if path.split(".")[1] != kind:
            continue
        functions = dict(module.functions)
        for name, (origin, original) in module.imports.items():
            if origin in modules and original in modules[origin].functions:
                functions.setdefault(name, modules[origin].functions[original])
        for prefix in module.names:
            if module.is_open:
                yield prefix + ".*", module, None
            for name, definitions in functions.items():
                for function in [] if name.startswith("_") else definitions:
                    yield prefix + "." + module.aliases.get(name, name), module, function


def keys_read(module, function, execution, seen):
    """What a function takes from **kwargs, itself or through those that it passes them to."""
    keys = set(function.keys)
    for callee in function.callees:
        for home, inner in execution.get(callee) or [(module, local) for local in module.functions.get(callee, ())]:
            if inner not in seen:
                seen.add(inner)
                keys |= inner.parameters | keys_read(home, inner, execution, seen)
    return keys


def state_keywords(package):
    for node in ast.parse(read(os.path.join(package, "state.py"))).body:
        if isinstance(node, ast.Assign) and (last_name(node.targets[0]) or "").endswith("_KEYWORDS"):
            for keyword in texts(node.value):
                yield keyword


def main(packages):
    found = {table: set() for table in KINDS + tuple(KWARGS_TABLES.values())}
    keywords = set(salt.state.STATE_INTERNAL_KEYWORDS)
    for package in packages:
        modules, execution = load(package), {}
        keywords.update(state_keywords(package))
        for name, module, function in exported(modules, "modules"):
            execution.setdefault(name, []).append((module, function))
        for kind in KINDS:
            for name, module, function in exported(modules, kind):
                found[kind].add((name, function.signature if function else ANYTHING))
                if kind in KWARGS_TABLES and function and function.signature.endswith("**"):
                    keys = keys_read(module, function, execution, set()) - function.parameters
                    found[KWARGS_TABLES[kind]].update((name, key) for key in keys if not key.startswith("_"))
        for name, _, function in exported(modules, SSH_WRAPPERS):
            if function and name not in execution:  # a template can call it under salt-ssh
                found["modules"].add((name, function.signature))
    found["kwargs"].update(("*", keyword) for keyword in keywords)
    json.dump({table: sorted(rows) for table, rows in found.items()}, sys.stdout)


main([os.path.dirname(salt.state.__file__)] + sys.argv[1:])
