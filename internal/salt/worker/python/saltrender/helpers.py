"""The package salt, as far as a tree's files import it. Most helpers are functions and filters that saltrender has anyway."""
import collections
import functools
import importlib.machinery
import io
import json
import os
import re
import types

from saltrender import exceptions, guard, link, minion


def _filter(name):
    return lambda *args, **keywords: link.ask("filter", name, args, tuple(keywords.items()))


def _filters(names):
    return {name: _filter(name) for name in names.split()}


def _read(stream):
    return stream.read() if hasattr(stream, "read") else stream


def load_yaml(loader, stream):
    return link.ask("load yaml", loader, _to_str(_read(stream)))


def dump_yaml(dumper, data, stream=None, **options):
    text = link.ask("dump yaml", dumper, data, tuple(options.items()))
    if stream is None:
        return text
    stream.write(text)


def _serializer(name):
    return {
        "serialize": lambda obj, **options: minion.function("slsutil.serialize")(name, obj, **options),
        "deserialize": lambda stream, **options: minion.function("slsutil.deserialize")(name, _read(stream), **options),
    }


def _to_str(text, encoding=None, errors="strict", normalize=False):
    if isinstance(text, (bytes, bytearray)):
        return text.decode(encoding or "utf-8", errors)
    if not isinstance(text, str):
        raise TypeError(f"expected str, bytes, or bytearray not {type(text)}")
    return text


def _to_bytes(text, encoding=None, errors="strict"):
    return bytes(text) if isinstance(text, (bytes, bytearray)) else _to_str(text).encode(encoding or "utf-8", errors)


def _traverse(data, key, default=None, delimiter=":"):
    return _filter("traverse")(data, key, default, delimiter)


def _mac2eui64(mac, prefix=None):
    import ipaddress

    digits = re.sub("[.:-]", "", mac).lower()
    identifier = f"{int(digits[:2], 16) | 2:02x}{digits[2:6]}fffe{digits[6:]}"
    if prefix is None:
        return ":".join(re.findall("....", identifier))
    try:
        network = ipaddress.ip_network(prefix, strict=False)
        return f"{network[int(identifier, 16)]}/{network.prefixlen}"
    except (ValueError, IndexError):
        return None


def _matchers(opts):
    def matcher(name):
        kind = name.partition("_match.")[0]
        return lambda tgt, opts=opts, minion_id=None: link.ask(
            "match", kind, tgt, minion_id or opts["id"], opts.get("grains", minion.grains), opts.get("pillar")
        )

    return minion.Functions(matcher, lambda name: name.endswith("_match.match"))


class _Renderers:
    """What salt.loader.render gives, as far as it is looked into and handed to compile_template."""

    def __init__(self, opts, functions, **options):
        pass

    def __contains__(self, name):
        path = f"_renderers/{name}.py"
        return name in ("jinja", "json", "py", "yaml", "yamlex") or path in minion.function("cp.list_master")(prefix=path)

    def __getitem__(self, name):
        guard.stop(f"calls the renderer {name} by itself")


def _compile_template(template, renderers, default, blacklist, whitelist, saltenv="base", sls="", input_data="", **variables):
    variables.update(saltenv=saltenv, sls=sls)
    result = link.ask("compile", os.fspath(template), input_data, default, tuple(variables.items()))
    return io.StringIO(result) if isinstance(result, str) else result


def _kernel_is(name):
    return lambda: minion.grains.get("kernel") == name


def _unchanged(*args, **keywords):
    return lambda function: function


def _open(*args, **keywords):
    return open(*args, **keywords)


_update, _merge = minion.function("slsutil.update"), minion.function("slsutil.merge")

MODULES = {
    "salt.defaults": {"DEFAULT_TARGET_DELIM": ":"},
    "salt.loader": {"matchers": _matchers, "render": _Renderers},
    "salt.serializers.json": _serializer("json"),
    "salt.serializers.yaml": _serializer("yaml"),
    "salt.template": {"compile_template": _compile_template},
    "salt.utils.args": {"clean_kwargs": lambda **keywords: {name: given for name, given in keywords.items() if not name.startswith("__")}},
    "salt.utils.data": {
        "traverse_dict_and_list": _traverse,
        **_filters("compare_dicts compare_lists json_query is_list sorted_ignorecase"),
        "exactly_one": _filter("exactly_one_true"),
    },
    "salt.utils.decorators": {"memoize": lambda function: functools.wraps(function)(_memoized(function))},
    "salt.utils.decorators.jinja": dict.fromkeys(["jinja_filter", "jinja_test", "jinja_global"], _unchanged),
    "salt.utils.dictupdate": {
        "update": _update,
        "merge": _merge,
        "merge_recurse": lambda obj_a, obj_b, merge_lists=False: _merge(obj_a, obj_b, "recurse", merge_lists=merge_lists),
        "merge_overwrite": lambda obj_a, obj_b, merge_lists=False: _merge(obj_a, obj_b, "overwrite", merge_lists=merge_lists),
        "merge_list": lambda obj_a, obj_b: _merge(obj_a, obj_b, "list"),
        **_filters("set_dict_key_value update_dict_key_value append_dict_key_value extend_dict_key_value"),
    },
    "salt.utils.files": {"fopen": _open, "flopen": _open},
    "salt.utils.hashutils": {
        **{name + "_digest": _filter(name) for name in ("md5", "sha1", "sha256", "sha512")},
        "base64_b64encode": _filter("base64_encode"),
        "base64_b64decode": _filter("base64_decode"),
    },
    "salt.utils.json": {
        "loads": json.loads,
        "load": json.load,
        "dumps": functools.partial(json.dumps, ensure_ascii=False),
    },
    "salt.utils.network": {
        "mac2eui64": _mac2eui64,
        "ip_addrs": minion.function("network.ip_addrs"),
        "ip_addrs6": minion.function("network.ip_addrs6"),
        **_filters("is_ip is_ipv4 is_ipv6 ipaddr ipv4 ipv6 ip_host network_hosts network_size"),
    },
    "salt.utils.odict": {"OrderedDict": collections.OrderedDict},
    "salt.utils.path": {"which": _filter("which")},
    "salt.utils.platform": {
        "is_proxy": lambda: False,
        **{"is_" + name.lower(): _kernel_is(name) for name in "Linux Windows Darwin FreeBSD NetBSD OpenBSD SunOS AIX".split()},
    },
    "salt.utils.stringutils": {"to_str": _to_str, "to_unicode": _to_str, "to_bytes": _to_bytes, "to_num": _filter("to_num")},
    "salt.utils.yaml": {
        **dict.fromkeys(["safe_load", "load"], functools.partial(load_yaml, "salt")),
        **dict.fromkeys(["safe_dump", "dump"], functools.partial(dump_yaml, "salt", allow_unicode=True, default_flow_style=None)),
        "YAMLError": exceptions.CommandExecutionError,
    },
}


def _memoized(function):
    results = {}

    def memoized(*args, **keywords):
        key = str((args, sorted(keywords.items())))
        if key not in results:
            results[key] = function(*args, **keywords)
        return results[key]

    return memoized


def find(path):
    """The helper with a dotted path, or None."""
    module, _, name = path.rpartition(".")
    if module.startswith("salt.modules."):
        return minion.function(path[len("salt.modules.") :].replace("cmdmod._", "cmd.").replace("cmdmod.", "cmd."))
    if path == "salt._compat.ipaddress":
        return importlib.import_module("ipaddress")
    if path == "salt.version.__version__":
        return minion.grains["saltversion"]
    if path == "salt.version.__version_info__":
        return tuple(minion.grains["saltversioninfo"])
    return MODULES.get(module, {}).get(name)


class Lacking(types.ModuleType):
    """Any part of Salt. It can be imported, and stops the code that uses more of it than we have."""

    def __getattr__(self, name):
        if name.startswith("__") and not name.startswith("__version"):
            raise AttributeError(name)
        path = f"{self.__name__}.{name}"
        return find(path) or (exceptions if path == "salt.exceptions" else Lacking(path))

    def __call__(self, *args, **keywords):
        guard.stop(f"uses {self.__name__}, which only Salt has")

    __str__ = __iter__ = __getitem__ = __mro_entries__ = __instancecheck__ = __call__
    __bool__ = __eq__ = __lt__ = __gt__ = __le__ = __ge__ = __add__ = __radd__ = __fspath__ = __call__
    __hash__ = types.ModuleType.__hash__


class Salt:
    """Imports the package salt, also where the real one is installed: that would look at this machine."""

    def find_spec(self, name, path=None, target=None):
        if name.partition(".")[0] == "salt" and not (name.startswith("salt.loaded.ext.") and name.count(".") > 3):
            return importlib.machinery.ModuleSpec(name, self, is_package=True)

    def create_module(self, spec):
        return exceptions if spec.name == "salt.exceptions" else None if spec.name.startswith("salt.loaded") else Lacking(spec.name)

    def exec_module(self, module):
        pass
