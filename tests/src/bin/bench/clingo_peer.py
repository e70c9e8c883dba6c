"""Solves each job on standard input with clingo, and prints a line of JSON for it."""

import json
import sys
import time

import clingo


def solve(text: str, flags: list[str], keep: bool, cap: float) -> dict[str, object]:
    start = time.perf_counter()
    control = clingo.Control(flags, logger=lambda _code, _message: None)
    try:
        control.add(text)
        control.ground([("base", [])])
    except RuntimeError:
        return {"refused": True}
    answers: list[list[str]] = []

    def note(model: clingo.Model) -> None:
        if model.optimality_proven or not model.cost:
            answers.append(sorted({str(symbol) for symbol in model.symbols(shown=True)}))

    with control.solve(on_model=note if keep else None, async_=True) as search:
        finished = search.wait(cap)
        search.cancel()
    summary = control.statistics["summary"]
    return {
        "seconds": time.perf_counter() - start if finished else None,
        "count": int(summary["models"]["enumerated"]),
        "costs": summary["costs"] if summary["models"]["enumerated"] else [],
        "answers": sorted(answers),
    }


for line in sys.stdin:
    print(json.dumps(solve(**json.loads(line))), flush=True)
