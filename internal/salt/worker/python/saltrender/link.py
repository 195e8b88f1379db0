"""The conversation with saltrender: one line of JSON a message. Either side may ask while it is being asked."""
import builtins
import json
import os
import sys

from saltrender import exceptions, lines, mirror

# The classes that saltrender tells apart.
KNOWN_CLASSES = """AttributeError IndexError KeyError LookupError OverflowError RuntimeError SaltException StopIteration
    TypeError UnicodeError ValueError ZeroDivisionError""".split()

operations = {}
_answers = {}  # which hold until a template may have run

# The tree's code gets neither stream, so that what it prints or reads cannot disturb the conversation.
_input, _output = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
for _stream in 0, 1:
    os.dup2(os.open(os.devnull, os.O_RDWR), _stream)


class Refusal(BaseException):
    """Ends a call. Catching it is no use, since saltrender has already set the result aside."""


def operation(function):
    """Lets saltrender ask for a function by its name."""
    operations[function.__name__] = function
    return function


def send(kind, data=(), aside=False, **more):
    write(kind=kind, aside=aside, changes=[] if aside else mirror.changes(), data=mirror.encode(data), **more)


def write(**message):
    _output.write(json.dumps(message).encode() + b"\n")
    _output.flush()


def recall(*question):
    """Asks a question that neither reads nor changes what the two sides share, so neither need look for changes."""
    if question not in _answers:
        _answers[question] = _ask(question, aside=True)
    return _answers[question]


def ask(*question):
    try:
        return _ask(question)
    finally:
        _answers.clear()


def _ask(question, aside=False):
    with lines.paused():
        send("ask", question, aside, stack=lines.stack(sys._getframe()))
        return listen()


def listen():
    """Serves saltrender until it answers."""
    for line in _input:
        message = json.loads(line)
        mirror.apply(message["changes"])
        data = mirror.decode(message["data"])
        if message["kind"] == "return":
            return data
        if message["kind"] == "raise":
            raise exception_for(*data)
        serve(*data)
    os._exit(0)


def serve(name, *args):
    _answers.clear()
    ran = lines.Trace()
    try:
        with ran:
            result = operations[name](*args)
    except BaseException as error:
        send("raise", describe(error), stack=lines.stack_of(error), lines=ran.lines())
    else:
        send("return", result, lines=ran.lines())


def describe(error):
    """The exception, or the failure of saltrender's that it stands for; its class as saltrender knows it; and its words."""
    classes = [cls.__name__ for cls in type(error).__mro__]
    known = next((name for name in classes if name in KNOWN_CLASSES), classes[0])
    if isinstance(error, ModuleNotFoundError):
        return error, "ModuleNotFoundError", str(error.name or error)
    words = error.msg if isinstance(error, SyntaxError) else str(error)
    return getattr(error, "saltrender_cause", error), known, f"{classes[0]}: {words}" if words else classes[0]


def exception_for(cause, class_name, words):
    if isinstance(cause, BaseException):
        return cause
    if class_name:
        error = getattr(builtins, class_name, exceptions.CommandExecutionError)(words)
    else:
        error = Refusal(words)
    error.saltrender_cause = cause
    return error
