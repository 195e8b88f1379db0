"""Makes the sources that came over stdin importable, and starts the worker. `sources` maps their paths to their text."""
import importlib.machinery
import sys

if sys.version_info < (3, 8):
    sys.exit("saltrender needs Python 3.8 or later, and this is " + sys.version.split()[0])


class Embedded:
    """Imports the modules of one folder of the sources."""

    def __init__(self, folder):
        self.folder = folder

    def path_of(self, name):
        return self.folder + name.replace(".", "/") + ".py"

    def find_spec(self, name, path=None, target=None):
        if name == "saltrender" or self.path_of(name) in sources:
            return importlib.machinery.ModuleSpec(name, self, is_package=True)

    def create_module(self, spec):
        pass

    def exec_module(self, module):
        path = self.path_of(module.__name__)
        exec(compile(sources.get(path, ""), "<" + path + ">", "exec"), vars(module))


sys.meta_path.insert(0, Embedded(""))
sys.meta_path.append(Embedded("standby/"))  # for a library that this Python lacks
importlib.import_module("saltrender.main").main()
