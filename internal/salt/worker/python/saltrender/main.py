"""The worker: it serves one minion's run after another."""
import logging
import os
import signal
import sys
import time
import warnings

from saltrender import clock, files, guard, handles, helpers, lines, link, loader, minion, mirror  # noqa: F401

LIBRARY = list(sys.path)
# The variables of this machine are not the minion's, and may hold its secrets.
ENVIRONMENT = {"PATH": "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin", "HOME": "/root", "TZ": "UTC"}


@link.operation
def begin(now, seed, traces, utility_folders):
    """Starts a minion's run, which must see nothing of the one before."""
    for table in lines.sources, minion.contexts, os.environ:
        table.clear()
    mirror.reset()
    loader.reset(LIBRARY + list(utility_folders))
    clock.set_to(now, seed)
    os.environ.update(ENVIRONMENT)
    lines.wanted = traces
    if hasattr(time, "tzset"):
        time.tzset()


@link.operation
def on_minion(seconds, modules, pillar, grains, opts, name, *args):
    """Does another operation for a minion. seconds is the time limit, or None within a call that has one."""
    outer, minion.current = minion.current, dict(context=minion.contexts[modules], pillar=pillar, grains=grains, opts=opts)
    _set_alarm(seconds)
    try:
        return link.operations[name](*args)
    finally:
        minion.current = outer
        _set_alarm(seconds and 0)


def _set_alarm(seconds):
    if seconds is not None and hasattr(signal, "setitimer"):
        signal.setitimer(signal.ITIMER_REAL, seconds)


def _on_alarm(number, frame):
    """Says where the time ran out. An exception would not do, since the tree's code could catch it."""
    link.write(kind="late", stack=lines.stack(frame))
    os._exit(1)


def main():
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if hasattr(signal, "setitimer"):
        signal.signal(signal.SIGALRM, _on_alarm)
    warnings.simplefilter("ignore")
    logging.disable()
    logging.Logger.trace = logging.Logger.garbage = logging.Logger.profile = logging.Logger.debug
    sys.path_hooks.insert(0, loader.Folder)
    sys.meta_path.insert(0, helpers.Salt())
    for part in clock, files, guard:
        part.install()
    link.send("return")
    link.listen()
