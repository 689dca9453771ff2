"""What `clew crossword fill` shows and saves: its steps, its fills, and what they changed."""

import sys

from clew import text
from clew.cli import console, stopping
from clew.cli.crossword.delivery import Delivery, note_unclued, on_screen
from clew.crossword import Crossword, Fill, Step
from clew.messages import Message
from clew.search import Action, Status, tree


class Output:
    """Shows each step and each result as it comes, and saves the fills at the end."""

    def __init__(self, delivery: Delivery, as_json: bool) -> None:
        self._delivery = delivery
        self._as_json = as_json
        self._tree = tree.Tree()
        self._fills: list[Crossword] = []
        self._status = Status.SOLVED

    def step(self, step: Step) -> None:
        print(_describe(step), file=sys.stderr if self._as_json else sys.stdout)
        if step.action is not Action.REJECT:  # which here refuses no word that was tried
            self._tree.add(step.action, step.word or "")

    def result(self, result: Fill) -> None:
        self._status = result.status
        if result:
            self._fills.append(result.crossword)
        if self._as_json:
            console.show_json(result)
            return
        if result and not self._delivery.output:
            if len(self._fills) > 1:
                print()
            print(on_screen(result.crossword), flush=True)
        console.note(_summary(result))
        if result and result.crossword.clues:
            note_unclued(result.crossword)

    def finish(self, before: Crossword, wanted: int, is_traced: bool) -> int:
        """Save what was found, and give the exit status."""
        fills = self._fills
        output = self._delivery.output
        if self._status is Status.SOLVED and len(fills) < wanted and not stopping.is_held():
            console.note(f"note: this grid has only {text.counted(len(fills), 'fill')}")
        if fills:
            _note_changes(before, fills[0])
        if is_traced and output and output.suffix.lower() in (".svg", ".png"):
            self._delivery.save_beside(fills or [before], tree.picture(self._tree))
        elif output and fills:
            self._delivery.save_or_print(fills, self._as_json)
        return console.EXIT_STATUS[self._status]


def _note_changes(before: Crossword, after: Crossword) -> None:
    """Name each whole entry that has changed, and count the clues that went."""
    changes = [
        f"{slot.name} {before.answer(slot)} to {after.answer(slot)}"
        for slot in before.slots
        if before.grid.is_full(slot) and before.answer(slot) != after.answer(slot)
    ]
    if changes:
        console.note(f"changed {text.listed(changes, len(changes))}")
    if lost := len(before.clues) - len(before.filled(after.grid).clues):
        console.note(f"note: dropped {text.counted(lost, 'clue')} of entries that have changed")


def _describe(step: Step) -> str:
    if step.slot is None:
        return f"{'  ' * step.depth}filled"
    what = {
        Action.TRY: f"try {step.word}",
        Action.UNDO: f"take back {step.word}",
        Action.REJECT: "no word left to try",
    }[step.action]
    return f"{'  ' * step.depth}{step.slot.name}: {what}"


def _summary(result: Fill) -> str:
    seed = "" if result.seed is None else f" (seed {result.seed})"
    if result.status is Status.IMPOSSIBLE:
        return Message("no fill: ", result.reason or "")
    if result.status is Status.TIMEOUT:
        return f"out of time after {result.seconds:.1f} s{seed}: {result.reason}"
    summary = f"filled in {result.seconds:.2f} s{seed}"
    if result.mean_score is not None:
        summary += f"; mean score {result.mean_score:.1f}"
        if worst := [entry for entry in result.worst() if (entry.score or 0) < result.mean_score]:
            summary += "\nworst: " + ", ".join(f"{e.slot.name} {e.word} {e.score}" for e in worst)
    return summary
