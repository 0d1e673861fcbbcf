"""A state machine as data. An unlisted move raises."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from stilltrue.engine.run import Run
from stilltrue.model.events import Gate, GateChecked, RunFinished, StateEntered
from stilltrue.model.verdicts import Outcome

Step = Callable[[], str | None]
"""Does a state's work and names the next state, or None to end the run."""


class IllegalMove(RuntimeError):
    pass


@dataclass(frozen=True)
class Transition:
    source: str
    target: str
    when: str


@dataclass(frozen=True)
class Machine:
    name: str
    states: tuple[str, ...]
    """In reading order. The first is the start."""
    finals: tuple[str, ...]
    transitions: tuple[Transition, ...]

    def allows(self, source: str | None, target: str | None) -> bool:
        """None as the source is the start; as the target, the end."""
        if source is None:
            return target == self.states[0]
        if target is None:
            return source in self.finals
        return any(move.source == source and move.target == target for move in self.transitions)

    def drive(self, run: Run, steps: Mapping[str, Step], start: str | None = None) -> None:
        """Run steps until one ends the run. `start` moves on from the state that the run is in."""
        state: str | None = start or self.states[0]
        while True:
            run.stop_if_cancelled()
            if not self.allows(run.view.state, state):
                raise IllegalMove(f"{self.name} has no move from {run.view.state} to {state}")
            if state is None:
                break
            run.emit(StateEntered(state=state))
            state = steps[state]()
        outcome, why = run.view.ruling
        run.emit(GateChecked(gate=Gate.LEDGER_OUTCOME, passed=outcome is Outcome.READY, detail=why))
        run.emit(RunFinished())

    def mermaid(self) -> str:
        lines = [
            f"[*] --> {self.states[0]}",
            *(f"{move.source} --> {move.target}: {move.when}" for move in self.transitions),
            *(f"{state} --> [*]" for state in self.finals),
        ]
        return "\n    ".join(["stateDiagram-v2", *lines])
