"""Fit the weights of the keyless judges to labelled articles.

    python tests/benchmarks/calibrate.py SET... [--write]

A set holds `articles/`, `evidence/` and `gold.jsonl`, whose rows have `article`, `quote`, `label` and, for a
wrong claim, `bad` and `fix`. Each article is read as it is and once more mirrored: its errors mended, and
one figure of each accurate claim spoiled. That shows the models both sides of the same evidence.
"""

import argparse
import json
import random
import re
import threading
from collections import defaultdict
from pathlib import Path
from unittest.mock import patch

import numpy as np

import stilltrue
from stilltrue.builtin.keyless import calibration, prose, swapping, verifier
from stilltrue.builtin.values import find_values

RIDGE = 2.5
# What a wrong reading costs beside a missed one. To pass a false claim is worse than to flag a true one.
COSTS = {"same-value": 2.5, "other-value": 0.28, "says-the-same": 2.2, "says-the-opposite": 1.0}
# What each signal is expected to be worth. The labels are few, so the fit starts here and is held near.
PRIORS = {
    "same-value": """
        bias -1.4 fit 4 behind-best -1 rival-ahead -4 exact 1.5 states-default .5 both-on-defaults .2
        default-unstated -1.8 example -1.3 supposed -.7 other-option -1.5 history -.8 foreign -2
        outdone -1.5 nearness .3 same-unit .5 unusual .8 denied -.5 other-bound -1 unmet -1 same-bound .3
        nli.stated.entailed 1.8 nli.stated.contradicted -2.2""",
    "other-value": """
        bias -4.2 fit 5 behind-best -2 behind -3 agreed-elsewhere -3 agreed-here -1.5 exact 1.5
        its-entry .8 is-the-default 1.2 both-on-defaults .6 default-unstated -1 example -1.8 supposed -1
        other-option -1.5 history -.7 foreign -2 outdone 1 nearness .5 farther -.5 crowd -.7 likeness 1.8
        leap -1.2 same-unit .8 same-bound .5 other-bound -1 one-of-many -1.5 known-name -2 unmet -1
        nli.swapped.entailed 2.3 nli.swapped.contradicted -1 nli.stated.contradicted .6
        nli.stated.entailed -.8""",
    "says-the-same": """
        bias -2.8 fit 4 behind -1.5 unmet -1 denied -.5 denied-alike 1 opposite-word -1.5
        both-on-defaults .4 default-unstated -1.8 circumstance -.8 history -.3 other-option -.8
        names-held .5 name-missing -1.5 nli.stated.entailed 2.4 nli.stated.contradicted -2
        nli.peer.contradicted -.8 nli.peer.entailed .4 nli.chinese.entailed -.6""",
    "says-the-opposite": """
        bias -5.2 fit 4.5 behind -3 unmet -.8 denied .8 denied-alike -1.8 opposite-word 1.2
        both-on-defaults 1.2 default-unstated -.3 circumstance -.5 history -.8 other-option -.5
        nli.stated.contradicted 1.3 nli.stated.entailed -1.5 nli.backwards.contradicted .6
        nli.peer.entailed -2.5 nli.peer.contradicted .4 nli.swapped.entailed 1.2
        nli.swapped.contradicted -.8""",
}
current = threading.local()


def mirrored(text, rows, rng):
    mirror = []
    for row in rows:
        quote, twin = row["quote"], row
        if row["label"] == "wrong" and quote.count(row["bad"] or "\0") == 1:
            twin = row | {"quote": quote.replace(row["bad"], row["fix"]), "label": "accurate"}
        elif row["label"] == "accurate" and (figures := _figures(quote)):
            old = rng.choice(figures)
            number = int(old.figure)
            others = {
                number * 2,
                number * 10,
                number // 2,
                *(n for n in (3, 5, 10, 30, 60, 100) if n < number * 9),
            }
            new = str(rng.choice(sorted(others - {number, 0})))
            spoiled = quote[: old.start] + new + quote[old.start + len(old.figure) :]
            twin = row | {"quote": spoiled, "label": "wrong", "bad": new, "fix": old.text}
        text = text.replace(quote, twin["quote"])
        mirror.append(twin)
    return text, mirror


def _figures(quote):
    return [v for v in find_values(quote) if v.figure.isdigit() and int(v.figure) and not v.in_code]


def observe(text, evidence):
    """(quote, reading, signals, the claim's value, the source's value) for every reading that was weighed."""
    seen = []
    verify, check_value, finding = verifier.KeylessVerifier.verify, verifier.check_value, swapping.Finding

    def verifying(self, statement, search):
        current.quote = statement.quote
        return verify(self, statement, search)

    def checking(case, value):
        current.value = value
        return check_value(case, value)

    def weighing(reading, signals):
        current.record = [current.quote, reading, dict(signals), getattr(current, "value", None), None]
        seen.append(current.record)
        return calibration.chance(reading, signals)

    def finding_with(*parts):
        current.record[4] = parts[4]
        return finding(*parts)

    with (
        patch.object(verifier.KeylessVerifier, "verify", verifying),
        patch.object(verifier, "check_value", checking),
        patch.object(swapping, "Finding", finding_with),
        patch.object(swapping, "chance", weighing),
        patch.object(prose, "chance", weighing),
    ):
        stilltrue.check(text=text, evidence=[evidence], sources=["local"], judge="local", check_only=True)
    return seen


def is_right(reading, row, ours, theirs):
    """Whether the label bears the reading out, or None if it cannot tell."""
    label = row["label"]
    if label == "incomplete":
        return None
    if reading == calibration.Reading.SAYS_THE_SAME:
        return label == "accurate"
    if reading == calibration.Reading.SAYS_THE_OPPOSITE:
        return label == "wrong"
    is_at_fault = label == "wrong" and (row["bad"] in ours.text or ours.text in row["bad"])
    if reading == calibration.Reading.SAME_VALUE:
        return label == "accurate" if is_at_fault or label != "wrong" else None
    if not is_at_fault:
        return False
    mended = find_values(ours.text.replace(row["bad"], row["fix"])) + find_values(row["fix"])
    same = any(value.same_as(other) for value in mended for other in find_values(theirs))
    return same or ours.switch is not None or re.sub(r"\W", "", row["fix"]) == re.sub(r"\W", "", theirs)


def examples_of(folder, rng):
    gold = [json.loads(line) for line in (folder / "gold.jsonl").read_text("utf-8").splitlines()]
    for article in sorted((folder / "articles").glob("*.md")):
        original = article.read_text("utf-8"), [row for row in gold if row["article"] == article.name]
        for text, rows in (original, mirrored(*original, rng)):
            for quote, reading, signals, ours, theirs in observe(text, (folder / "evidence").resolve()):
                row = next((r for r in rows if r["quote"] in quote or quote in r["quote"]), {"label": "none"})
                if (right := is_right(reading, row, ours, theirs)) is not None:
                    yield reading, quote, signals, right


def fit(reading, examples, names):
    """Ridge logistic regression. A wrong claim needs only one excerpt to show it, so of a claim's
    positive examples the likeliest counts in full and the others little."""
    x = np.array([[1, *(signals.get(name, 0) for name in names)] for _, signals, _ in examples], dtype=float)
    y = np.array([right for *_, right in examples], dtype=float)
    groups = defaultdict(list)
    for index, (quote, _, right) in enumerate(examples):
        groups[quote, right].append(index)
    expected = dict(re.findall(r"(\S+) (\S+)\s*", PRIORS[reading].strip()))
    prior = np.array([float(expected.get(name, 0)) for name in ("bias", *names)])
    weights, counts = prior.copy(), np.ones(len(y))
    penalty = RIDGE * np.diag([0.02, *[1] * len(names)])
    cost_of_error = COSTS[reading]
    for step in range(30):
        p = 1 / (1 + np.exp(-x @ weights))
        if step > 2:
            for (_, right), members in groups.items():
                counts[members] = 0.1 if right else 0.3 * cost_of_error
                counts[max(members, key=p.__getitem__)] = 1 if right else cost_of_error
        hessian = (x * (counts * p * (1 - p))[:, None]).T @ x + penalty
        weights -= 0.7 * np.linalg.solve(hessian, x.T @ (counts * (p - y)) + penalty @ (weights - prior))
    return {name: round(float(weight), 2) for name, weight in zip(["bias", *names], weights, strict=True)}


def tables_of(examples):
    tables = {"local": {}, "rules": {}}
    for reading in calibration.Reading:
        own = [example[1:] for example in examples if example[0] == reading]
        names = sorted({name for _, signals, _ in own for name in signals})
        tables["local"][reading] = fit(reading, own, names)
        tables["rules"][reading] = fit(
            reading, own, [n for n in names if not n.startswith(calibration.MODEL_PREFIX)]
        )
    return tables


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sets", nargs="+", type=Path)
    parser.add_argument("--write", action="store_true", help="replace the shipped weights")
    options = parser.parse_args()
    examples = [example for folder in options.sets for example in examples_of(folder, random.Random(0))]
    text = json.dumps(tables_of(examples), indent=2) + "\n"
    if options.write:
        Path(calibration.__file__).with_name("weights.json").write_text(text)
    else:
        print(text)


if __name__ == "__main__":
    main()
