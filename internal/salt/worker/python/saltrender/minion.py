"""What Salt hands to a module: __salt__, __pillar__, __grains__, __opts__, __context__ and __utils__."""
import collections.abc
import copy

from saltrender import link, mirror

current = {}  # the data of the minion that is being served, with None for what has not been fetched
contexts = collections.defaultdict(dict)  # by the number of a set of loaded modules


class Data(mirror.Lazy, collections.abc.MutableMapping):
    """Like Salt's NamedLoaderContext, a mapping that is no dict. Keys are fetched one by one, so that saltrender knows what was read."""

    def __init__(self, name):
        self.name = name

    def value(self):
        if current[self.name] is None:
            current[self.name] = link.ask("data", self.name)
        return current[self.name]

    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self.value(), name)

    def __getitem__(self, key):
        if current[self.name] is not None or type(key) is not str:
            return self.value()[key]
        found = link.recall("key", self.name, key)
        if not isinstance(found, tuple):
            current[self.name] = found
            return found[key]
        if not found:
            raise KeyError(key)
        return found[0]

    def __setitem__(self, key, item):
        self.value()[key] = item

    def __delitem__(self, key):
        del self.value()[key]

    def __iter__(self):
        return iter(self.value())

    def __len__(self):
        return len(self.value())

    def __repr__(self):
        return repr(self.value())

    def __deepcopy__(self, memo):
        return copy.deepcopy(self.value(), memo)


def function(name):
    """A function of the salt object."""
    return lambda *args, **keywords: link.ask("salt", name, args, tuple(keywords.items()))


class Functions:
    """A loader: its functions are items, and attributes of their modules. find gives one, or None."""

    def __init__(self, find, has):
        self._find, self._has = find, has

    def __contains__(self, name):
        return self._has(name)

    def __getitem__(self, name):
        found = self._find(name)
        if found is None:
            raise KeyError(name)
        return found

    def get(self, name, default=None):
        return self[name] if name in self else default

    def __iter__(self):
        link.ask("stop", "lists the functions that the minion has")

    keys = items = values = __iter__

    def __getattr__(self, module):
        if module.startswith("_"):
            raise AttributeError(module)
        return _Module(self, module)


class _Module:
    def __init__(self, functions, name):
        self._functions, self._name = functions, name

    def __getattr__(self, name):
        return self._functions[f"{self._name}.{name}"]


salt = Functions(lambda name: function(name) if link.recall("may have", name) else None, lambda name: link.ask("has", name))
pillar, grains, opts = Data("pillar"), Data("grains"), Data("opts")
