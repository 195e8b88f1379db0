"""Makes cases at random from the rules in grammar/. The same seed gives the same cases.

A line `[name]` starts a rule, and each line after it is one alternative. In an alternative, ‹a|b› stands for
one of those rules, «a|b» for one of those words, and ¶ for a line end. The deeper the nesting, the likelier
a rule's first alternative is, so that one must not lead back to the rule.
"""
import random
import re
from pathlib import Path

import cases

GRAMMAR = Path(__file__).resolve().with_name("grammar")
DEEPEST = 7

# For each kind of input: its share of a batch, its file, and the command that runs it.
KINDS = {
    "template": (5, "{}.jinja", "render salt://{}.jinja"),
    "values": (5, "{}.jinja", "render salt://{}.jinja"),
    "filters": (5, "{}.jinja", "render salt://{}.jinja"),
    "yaml": (2, "{}.sls", "call slsutil.renderer salt://{}.sls"),
    "functions": (2, "{}.jinja", "render salt://{}.jinja"),
    "release-functions": (1, "{}.jinja", "render salt://{}.jinja"),
    "states": (1, "{}.sls", "call state.show_low_sls {}"),
    "graphs": (1, "{}.sls", "call state.show_low_sls {}"),
    "runs": (1, "{}.sls", "call state.sls {} mock=True"),
}


def read_rules():
    rules = {}
    for path in sorted(GRAMMAR.glob("*.txt")):
        for line in path.read_text(encoding="utf-8").split("\n"):
            if re.fullmatch(r"\[[a-z-]{3,}\]", line):
                alternatives = rules[line[1:-1]] = []
            elif line and not line.startswith("##"):
                alternatives.append(line)
    return rules


def expand(rules, chance, name, depth=0):
    simplest = chance.random() < (depth - 1) / DEEPEST and "‹" in rules[name][0]
    text = rules[name][0] if simplest else chance.choice(rules[name])

    def replace(choices):
        chosen = chance.choice(choices[0][1:-1].split("|"))
        if choices[0].startswith("«"):
            return chosen
        # What a rule expands to keeps the indentation of its line.
        line = text[:choices.start()].rpartition("¶")[2]
        margin = " " * (len(line) - len(line.lstrip(" -")))
        return expand(rules, chance, chosen, depth + 1).replace("¶", "¶" + margin)

    return re.sub("«.*?»|‹.*?›", replace, text)


def tree():
    """The pillar, files and mocks that all generated cases share."""
    return cases.load(GRAMMAR / "tree.yaml")


def generate(seed, count, kinds):
    """Yields count different cases, each with its kind."""
    rules, chance, seen = read_rules(), random.Random(seed), set()
    while len(seen) < count:
        kind, = chance.choices(kinds, [KINDS[kind][0] for kind in kinds])
        text = expand(rules, chance, kind).replace("¶", "\n")
        if text not in seen:
            seen.add(text)
            name, (_, file, run) = f"{kind}-{seed}-{len(seen)}", KINDS[kind]
            yield kind, {"name": name, "files": {"salt/" + file.format(name): text}, "run": run.format(name)}
