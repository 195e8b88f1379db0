"""Has saltrender answer what the tree's code reads, from the roots and the folders that stand for the host's."""
import builtins
import errno
import io
import os
import stat

from saltrender import clock, guard, link


def _ask(question, path):
    answer = link.recall(question, os.fsdecode(path))
    if answer is None:
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), os.fspath(path))
    return answer


def _open(file, mode="r", buffering=-1, encoding=None, errors=None, newline=None, closefd=True, opener=None):
    if set(mode) & set("wax+"):
        return _real_open(file, mode, buffering, encoding, errors, newline, closefd, opener)  # which the guard judges
    data = io.BytesIO(_ask("read", file))
    data.name = file
    return data if "b" in mode else io.TextIOWrapper(data, "utf-8" if encoding in (None, "locale") else encoding, errors, newline)


def _stat(path, **options):
    is_folder, size = _ask("stat", path)
    now = int(clock.MODULES["time"].time())
    mode = stat.S_IFDIR | 0o755 if is_folder else stat.S_IFREG | 0o644
    return os.stat_result((mode, hash(os.fspath(path)), 0, 1, 0, 0, size, now, now, now))


def _access(path, mode, **options):
    return link.recall("stat", os.fsdecode(path)) is not None


def _readlink(path, **options):
    _stat(path)
    raise OSError(errno.EINVAL, os.strerror(errno.EINVAL), path)


def _listdir(path):
    return list(_ask("list", path))


class _Entry:
    def __init__(self, folder, name):
        self.name, self.path = name, os.path.join(folder, name)

    def __fspath__(self):
        return self.path

    def stat(self, follow_symlinks=True):
        return _stat(self.path)

    def is_dir(self, follow_symlinks=True):
        return stat.S_ISDIR(self.stat().st_mode)

    def is_file(self, follow_symlinks=True):
        return not self.is_dir()

    def is_symlink(self):
        return False

    is_junction = is_symlink


class _Scan:
    def __init__(self, folder):
        self.entries = iter([_Entry(folder, name) for name in _listdir(folder)])

    def __next__(self):
        return next(self.entries)

    def __iter__(self):
        return self

    def close(self, *error):
        pass

    __enter__, __exit__ = __iter__, close


def _diverted(real, ours):
    def function(*args, **keywords):
        path = args[0] if args else keywords.pop("file", None) or keywords.pop("path", ".")
        return (ours if guard.of_host(path) else real)(path, *args[1:], **keywords)

    return guard.Builtin(function)


_real_open = io.open


def install():
    builtins.open = io.open = _diverted(_real_open, _open)
    for name, ours in dict(stat=_stat, lstat=_stat, access=_access, readlink=_readlink, listdir=_listdir, scandir=_Scan).items():
        setattr(os, name, _diverted(getattr(os, name), ours))
