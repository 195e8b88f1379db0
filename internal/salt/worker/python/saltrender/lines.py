"""Where the tree's code is, and which of its lines have run."""
import contextlib
import functools
import sys

sources = {}  # the files of the tree that this run has compiled, by path
wanted = False  # whether saltrender keeps an account of what runs


def compile_file(path, source):
    sources[path] = source
    return _compile(path, source)


@functools.lru_cache(maxsize=4096)
def _compile(path, source):
    return compile(source, path, "exec", dont_inherit=True)


def _places(frames):
    return [{"path": path, "line": line or 1} for path, line in frames if path in sources]


def stack(frame):
    """The places in the tree that led to a frame, innermost first."""
    frames = []
    while frame:
        frames.append((frame.f_code.co_filename, frame.f_lineno))
        frame = frame.f_back
    return _places(frames)


def stack_of(error):
    frames, entry = [], error.__traceback__
    while entry:
        frames.append((entry.tb_frame.f_code.co_filename, entry.tb_lineno))
        entry = entry.tb_next
    if isinstance(error, SyntaxError):
        frames.append((error.filename, error.lineno))
    return _places(reversed(frames))


@contextlib.contextmanager
def paused():
    tracer = sys.gettrace()
    sys.settrace(None)
    try:
        yield
    finally:
        sys.settrace(tracer)


class Trace:
    """Collects the lines that run within a with block."""

    def __init__(self):
        self.passed = set()

    def __enter__(self):
        if wanted:
            sys.settrace(self.on_call)

    def __exit__(self, *error):
        sys.settrace(None)

    def on_call(self, frame, event, arg):
        path, add = frame.f_code.co_filename, self.passed.add

        def on_line(frame, event, arg):
            if event == "line":
                add((path, frame.f_lineno))
            return on_line

        return on_line if path in sources else None

    def lines(self):
        """For each file, all the lines of the statements that ran."""
        found = {}
        for path, line in self.passed:
            found.setdefault(path, set()).update(_statements(sources[path]).get(line, ()))
        return {path: sorted(numbers) for path, numbers in found.items()}


@functools.lru_cache(maxsize=4096)
def _statements(source):
    """Maps each line to those that have had their effect once it has run."""
    import ast

    tree, owners = ast.parse(source), {}
    inert = (ast.Global, ast.Nonlocal, ast.Pass)

    def acts(node):
        return not isinstance(node, inert) and not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))

    def span(node):
        return range(min(part.lineno for part in [node, *getattr(node, "decorator_list", ())]), node.end_lineno + 1)

    for node in ast.walk(tree):  # outermost first, so that the innermost statement keeps a line
        if isinstance(node, (ast.stmt, ast.ExceptHandler)) and acts(node):
            owners.update(dict.fromkeys(span(node), node))
    owned = {}
    for line in range(1, source.count(b"\n") + 2):
        owned.setdefault(owners.get(line), []).append(line)
    # A function's signature counts only once the function is called. What lies between statements always counts.
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and any(map(acts, node.body)):
            owned.setdefault(next(filter(acts, node.body)), []).extend(owned.pop(node, ()))
    for node in tree.body:
        if acts(node):
            owned.setdefault(node, []).extend(owned.pop(None, ()))
    return {line: owned.get(node, ()) for line, node in owners.items()}
