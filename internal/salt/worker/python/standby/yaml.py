"""The common calls of PyYAML, answered by saltrender's own YAML."""
from saltrender import exceptions, guard, helpers

SafeLoader = CSafeLoader = FullLoader = Loader = CLoader = SafeDumper = CSafeDumper = Dumper = CDumper = object()


class YAMLError(Exception):
    pass


def safe_load(stream, Loader=None):
    try:
        return helpers.load_yaml("stock", stream)
    except exceptions.CommandExecutionError as error:
        raise YAMLError(str(error)) from None


def safe_dump(data, stream=None, Dumper=None, default_flow_style=False, **options):
    return helpers.dump_yaml("stock", data, stream, default_flow_style=default_flow_style, **options)


load = full_load = safe_load
dump = safe_dump


def __getattr__(name):
    if name.startswith("__"):
        raise AttributeError(name)
    guard.stop(f"uses yaml.{name}, and this Python has no PyYAML")
