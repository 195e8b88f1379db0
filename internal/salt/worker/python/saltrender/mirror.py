"""Values as they cross over. mirror.go is the other half, and describes the format."""
import binascii
import collections.abc
import datetime
import enum
from itertools import chain, compress, repeat
from operator import is_, is_not, ne

CONTAINERS = {"dict": dict, "ordered": collections.OrderedDict, "list": list, "set": set}

_shared = []  # in the order in which they first crossed
_numbers = {}  # the index of each, by its id
# A part is a list, a set, or the keys or the values of a dict. These are parallel, so that C can compare them all.
_parts, _seen, _sizes, _owners = [], [], [], []
_first_part = {}  # by the index in _shared


class Lazy:
    """Stands for the minion's pillar, grains or opts, which its name says."""


class Markup(str):
    def __html__(self):
        return self


def reset():
    for table in _shared, _numbers, _parts, _seen, _sizes, _owners, _first_part:
        table.clear()


def _share(value):
    _numbers[id(value)] = len(_shared)
    _shared.append(value)
    return len(_shared) - 1


def _watch(number):
    """Notes what a container holds, now that both sides agree on it."""
    container = _shared[number]
    is_new = number not in _first_part
    first = _first_part.setdefault(number, len(_parts))
    for at, part in enumerate((container, dict.values(container)) if isinstance(container, dict) else (container,), first):
        if is_new:
            _parts.append(part)
            _seen.append(tuple(part))
            _sizes.append(len(part))
            _owners.append(number)
        else:
            _seen[at], _sizes[at] = tuple(part), len(part)


def changes():
    """The new content of each container that has changed since it last crossed."""
    resized = _report(compress(_owners, map(ne, map(len, _parts), _sizes)))
    # All sizes now agree, so the items of all the parts line up with those that were seen.
    if all(map(is_, chain.from_iterable(_parts), chain.from_iterable(_seen))):
        return resized
    owner_of_each_item = chain.from_iterable(map(repeat, _owners, _sizes))
    return resized + _report(compress(owner_of_each_item, map(is_not, chain.from_iterable(_parts), chain.from_iterable(_seen))))


def _report(numbers):
    return [[number, *_content(number)] for number in dict.fromkeys(numbers)]


def apply(changed):
    for number, *content in changed:
        _fill(number, content)


def _content(number):
    _watch(number)
    container = _shared[number]
    return map(encode, list(chain.from_iterable(container.items()) if isinstance(container, dict) else container))


def _fill(number, content):
    container, items = _shared[number], [decode(item) if type(item) is list else item for item in content]
    container.clear()
    if isinstance(container, list):
        container.extend(items)
    elif isinstance(container, set):
        container.update(items)
    else:
        for key, value in zip(items[::2], items[1::2]):
            container[key] = value
    _watch(number)
    return container


def _base64(data):
    return binascii.b2a_base64(data, newline=False).decode()


def encode(value):
    if value is None or type(value) is bool or type(value) is str and value.isascii():
        return value
    if id(value) in _numbers:
        return ["ref", _numbers[id(value)]]
    if isinstance(value, Lazy):
        return ["lazy", value.name]
    for tag in "list", "ordered", "dict", "set":
        if isinstance(value, CONTAINERS[tag]) and _is_data(type(value), CONTAINERS[tag]):
            return [tag, *_content(_share(value))]
    plain = None if isinstance(value, enum.Enum) else _encode_immutable(value)
    if plain is not None:
        return plain
    _share(value)
    return ["object", type(value).__name__, _ability(value)]


def _is_data(cls, base):
    """Whether a container behaves as its base does. One with methods of its own stays here, where they run."""
    own = (vars(ancestor) for ancestor in cls.__mro__ if ancestor.__module__ not in ("builtins", "collections"))
    return cls is base or not any(name in ("__getitem__", "__missing__") or name[0] != "_" for names in own for name in names)


def _encode_immutable(value):
    if isinstance(value, str):
        return ["markup" if hasattr(value, "__html__") else "text", _base64(value.encode("utf-8", "surrogatepass"))]
    if isinstance(value, int):
        return int(value)
    if isinstance(value, float):
        return ["float", float.__repr__(value)]
    if isinstance(value, bytes):
        return ["bytes", _base64(value)]
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return ["named", type(value).__name__, encode(value._fields), *map(encode, value)]
    if isinstance(value, tuple):
        return ["tuple", *map(encode, value)]
    if isinstance(value, datetime.datetime):
        offset = [] if value.utcoffset() is None else [int(value.utcoffset().total_seconds())]
        return ["datetime", *value.timetuple()[:6], value.microsecond, *offset]
    if isinstance(value, datetime.date):
        return ["date", value.year, value.month, value.day]
    if isinstance(value, datetime.timedelta):
        return ["timedelta", value.days, value.seconds, value.microseconds]


def _ability(value):
    if isinstance(value, collections.abc.Iterable):
        return "collection" if isinstance(value, collections.abc.Sized) else "iterable"
    return "callable" if callable(value) else ""


def _datetime(*fields):
    zone = datetime.timezone(datetime.timedelta(seconds=fields[7])) if len(fields) > 7 else None
    return datetime.datetime(*fields[:7], zone)


def _text(data):
    return binascii.a2b_base64(data).decode("utf-8", "surrogatepass")


def decodes_shared(tag):
    """Registers the maker of values that cross by reference."""
    return lambda make: _DECODERS.update({tag: lambda *content: _shared[_share(make(*content))]})


_DECODERS = {
    "ref": _shared.__getitem__,
    "tuple": lambda *items: items,
    "named": lambda name, fields, *items: collections.namedtuple(name, fields)(*items),
    "view": lambda part, mapping: getattr(mapping, part)(),
    "range": range,
    "float": float,
    "text": _text,
    "markup": lambda data: Markup(_text(data)),
    "bytes": binascii.a2b_base64,
    "date": datetime.date,
    "datetime": _datetime,
    "timedelta": datetime.timedelta,
}


def decode(data):
    if type(data) is not list:
        return data
    tag, *content = data
    if tag in CONTAINERS:
        return _fill(_share(CONTAINERS[tag]()), content)
    return _DECODERS[tag](*map(decode, content))
