"""The fixed clock and the seed that templates have, so that two runs agree."""
import datetime
import os
import random
import time
import types

from saltrender import guard

_now = 0
_entropy = random.Random()


def set_to(now, seed):
    global _now
    _now = now
    random.seed(seed)
    _entropy.seed(seed)


def _stand_in(real, **methods):
    """A class that differs from one written in C by some class methods, and makes instances of the real one."""

    class Meta(type):
        def __instancecheck__(cls, instance):
            return isinstance(instance, real) if cls is made else type.__instancecheck__(cls, instance)

        def __call__(cls, *args, **keywords):
            return real(*args, **keywords) if cls is made else type.__call__(cls, *args, **keywords)

    made = Meta(real.__name__, (real,), {name: staticmethod(method) for name, method in methods.items()})
    return made


def _datetime_now(tz=None):
    moment = datetime.datetime.fromtimestamp(_now, tz or datetime.timezone.utc)
    return moment if tz else moment.replace(tzinfo=None)


def _gmtime(seconds=None):
    return time.gmtime(_now if seconds is None else seconds)


def _changed(module, **changes):
    copy = types.ModuleType(module.__name__)
    vars(copy).update(vars(module), **changes)
    return copy


# What the tree's code gets when it imports these. Libraries keep the real ones.
MODULES = {
    "datetime": _changed(
        datetime,
        datetime=_stand_in(datetime.datetime, now=_datetime_now, utcnow=_datetime_now, today=_datetime_now),
        date=_stand_in(datetime.date, today=lambda: _datetime_now().date()),
    ),
    "time": _changed(
        time,
        time=lambda: float(_now),
        time_ns=lambda: _now * 10**9,
        gmtime=_gmtime,
        localtime=_gmtime,
        ctime=lambda seconds=None: time.asctime(_gmtime(seconds)),
        strftime=lambda layout, moment=None: time.strftime(layout, moment or _gmtime()),
    ),
}


def install():
    real = os.urandom
    os.urandom = random._urandom = lambda size: bytes(_entropy.getrandbits(8) for _ in range(size)) if guard.in_tree() else real(size)
