"""Compares `logic asp` with clingo on every .lp file of some folders, each file taken alone.

Usage: corpus.py LOGIC KEPT FOLDER... Python must be able to import clingo. Its results are kept in the
JSON file KEPT, so that a second run repeats only ours. Both list all answer sets, or find the optimum.
"""

import hashlib
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

CLINGO_SECONDS = 5
OUR_SECONDS = 20
ASIDE_EVERY = 3
SCRIPT_OR_THEORY = re.compile(r"#script|#theory|#include\s*<")

# What was found, and the seconds from reading to the last answer.
Outcome = tuple[str, float]


def run(command: list[str], path: Path, cap: int) -> Outcome | str:
    """An outcome, or why there is none."""
    try:
        done = subprocess.run([*command, path.name, "0", "--outf=2"], cwd=path.parent, capture_output=True, timeout=cap)
        reply: dict[str, Any] = json.loads(done.stdout.decode(errors="replace"), strict=False)
    except subprocess.TimeoutExpired:
        return "unfinished"
    except json.JSONDecodeError:
        return "refused: " + " ".join(re.findall(r"^(?:error|stopped).*", done.stderr.decode(), re.M))
    if reply["Result"] == "UNKNOWN":
        return "refused"
    sets = sorted(sorted(set(witness["Value"])) for witness in reply["Call"][0].get("Witnesses", []))
    found = reply["Models"].get("Costs") or f"{len(sets)} sets, {hashlib.sha1(str(sets).encode()).hexdigest():.8}"
    return str(found), reply["Time"]["Total"]


logic, kept_path, *folders = map(Path, sys.argv[1:])
kept: dict[str, Outcome | str] = json.loads(kept_path.read_text()) if kept_path.exists() else {}
paths = sorted(path for folder in folders for path in folder.rglob("*.lp"))
paths = [path for path in paths if not SCRIPT_OR_THEORY.search(path.read_text(errors="replace"))]
for path in paths:
    if str(path) not in kept:
        kept[str(path)] = run([sys.executable, "-m", "clingo"], path, CLINGO_SECONDS)
kept_path.write_text(json.dumps(kept))

totals = {part: [0, 0, 0.0, 0.0] for part in ("tuning", "put aside")}
for number, path in enumerate(paths, 1):
    theirs, part = kept[str(path)], "put aside" if number % ASIDE_EVERY == 0 else "tuning"
    if isinstance(theirs, str):
        continue
    ours = run([str(logic.resolve()), "asp"], path, OUR_SECONDS)
    agrees = not isinstance(ours, str) and ours[0] == theirs[0]
    seconds = OUR_SECONDS * (ours == "unfinished") if isinstance(ours, str) else ours[1]
    if not agrees or seconds > 0.3 + 1.5 * theirs[1]:
        print(f"{part}: {path}: ours {ours}, clingo {theirs}", flush=True)
    totals[part] = [total + more for total, more in zip(totals[part], (1, agrees, seconds, theirs[1]))]
for part, (files, agreeing, our_seconds, their_seconds) in totals.items():
    print(f"{part}: {agreeing} of {files} agree, in {our_seconds:.1f} s against clingo's {their_seconds:.1f}")
