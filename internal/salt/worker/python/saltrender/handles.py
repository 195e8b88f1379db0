"""What is not plain data stays on its side, and the other side asks for each use of it."""
import functools
import operator

from saltrender import link, mirror

OPERATORS = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "//": operator.floordiv,
    "%": operator.mod, "**": operator.pow, "==": operator.eq, "!=": operator.ne,
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip

link.operations.update(str=str, repr=repr, len=len, bool=bool, iter=iter, contains=operator.contains)


@link.operation
def operate(symbol, left, right):
    return OPERATORS[symbol](left, right)


# These three give a tuple, which is empty if there is no such thing.


@link.operation
def attribute(owner, name):
    try:
        return (getattr(owner, name),)
    except AttributeError:
        return ()


@link.operation
def item(owner, key):
    try:
        return (owner[key],)
    except (AttributeError, TypeError, LookupError):
        return ()


@link.operation
def advance(iterator):
    for found in iterator:
        return (found,)
    return ()


class Handle:
    """One of a template's values, such as a macro, a generator or an undefined."""

    def __init__(self):
        pass

    def __getattr__(self, name):
        for found in () if name.startswith("_") else link.ask("attribute", self, name):
            return found
        raise AttributeError(f"'{type(self).__name__}' object has no attribute '{name}'")

    def __call__(self, *args, **keywords):
        return link.ask("call", self, args, tuple(keywords.items()))

    def __iter__(self):
        return iter(link.ask("collect", self))

    def __deepcopy__(self, memo):
        return self

    __hash__ = object.__hash__


def _forward(name):
    return lambda self, *args: link.ask(name, self, *args)


for _method in "getitem", "contains", "len", "bool", "str", "repr", "eq":
    setattr(Handle, f"__{_method}__", _forward(_method))


@functools.lru_cache(maxsize=None)
def _class_named(name):
    if name != "Undefined":
        return type(name, (Handle,), {})
    import jinja2

    return type("StrictUndefined", (Handle, jinja2.StrictUndefined), {})


@mirror.decodes_shared("handle")
def _handle(class_name):
    return _class_named(class_name)()
