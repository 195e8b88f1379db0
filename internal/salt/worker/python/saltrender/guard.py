"""Stops the tree's code where it would touch this machine, which is not the minion. It prevents accidents, not attacks."""
import functools
import importlib.util
import os
import sys

from saltrender import lines, link

LIBRARY = tuple(os.path.join(os.path.abspath(folder), "") for folder in sys.path)
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND

# Python's audit events, or their modules, by what they mean.
EVENTS = {
    event: deed
    for deed, events in {
        "starts a process": "subprocess pty webbrowser os.system os.exec os.fork os.forkpty os.posix_spawn os.spawn os.startfile"
        " _posixsubprocess _winapi",
        "starts a thread": "_thread",
        "signals a process": "os.kill os.killpg",
        "uses the network": "socket",
        "changes files": "shutil tempfile sqlite3 syslog os.chflags os.chmod os.chown os.link os.mkdir os.remove os.removexattr"
        " os.rename os.rmdir os.setxattr os.symlink os.truncate os.utime",
        "asks about the host": "winreg ctypes.dlopen os.chdir os.getxattr os.listxattr",
    }.items()
    for event in events.split()
}

# Functions that raise no event, at least on some Pythons.
FUNCTIONS = {
    "starts a process": {"_posixsubprocess": "fork_exec"},
    "starts a thread": {"_thread": "start_new_thread", "threading": "_start_new_thread _start_joinable_thread"},
    "changes files": {"os": "mkfifo mknod", "dbm": "open"},
    "asks about the host": {
        "os": "uname getcwd getlogin getuid geteuid getgid getegid getgroups cpu_count getloadavg statvfs sysconf",
        "platform": "uname python_version python_version_tuple",
        "uuid": "getnode uuid1",
        "_socket": "if_nameindex if_nametoindex if_indextoname",
        "pwd": "getpwnam getpwuid getpwall",
        "grp": "getgrnam getgrgid getgrall",
    },
}


def in_tree():
    """Whether the tree's code is what is running, and not the import of a library."""
    frame = sys._getframe()
    while frame and not frame.f_code.co_filename.startswith("<frozen importlib"):
        if frame.f_code.co_filename in lines.sources:
            return True
        frame = frame.f_back
    return False


def of_host(path):
    """Whether a read of a path is the tree's, and of anything but Python's own library."""
    return not isinstance(path, int) and not os.path.join(os.path.normpath(os.fsdecode(path or ".")), "").startswith(LIBRARY) and in_tree()


def stop(deed):
    link.ask("stop", deed)


@functools.lru_cache(maxsize=None)
def _deed_of(event):
    return EVENTS.get(event) or EVENTS.get(event.partition(".")[0])


def _audit(event, args):
    if event == "open" and args[2] & WRITING:
        if not isinstance(args[0], int) and args[0] != os.devnull and in_tree():
            stop(f"writes {args[0]}")
    elif event in ("open", "os.listdir", "os.scandir"):
        if of_host(args[0]):
            stop(f"reads {args[0]}")
    elif _deed_of(event) and in_tree():
        stop(_deed_of(event))


class Builtin:
    """Takes the place of a function written in C. Like that, it does not become a method in a class, as in pathlib's."""

    def __init__(self, function):
        self.function = function

    def __call__(self, *args, **keywords):
        return self.function(*args, **keywords)


def _guarded(function, deed):
    return Builtin(lambda *args, **keywords: stop(deed) if in_tree() else function(*args, **keywords))


def install():
    for deed, modules in FUNCTIONS.items():
        for module_name, names in modules.items():
            module = importlib.import_module(module_name) if importlib.util.find_spec(module_name) else None
            for name in names.split():
                if hasattr(module, name):
                    setattr(module, name, _guarded(getattr(module, name), deed))
    sys.addaudithook(_audit)
