"""The GM's undo. In a hosted game, it takes back openly whatever players may have seen."""

from hexwright_engine.session.session import Session, Step
from hexwright_engine.session.stories import is_story


def undo(session: Session) -> None:
    """Undo the last step. After a take-back in a hosted game, go on to the step before it."""
    head = max(0, session.head - 1)
    if session.is_hosted and session.head and session.steps[head].back_to is not None:
        if not (effective := session.effective_steps()):
            return
        head = effective[-1]
    go_to(session, head)


def go_to(session: Session, head: int) -> None:
    """Undo or redo until the game stands as it did after this many steps."""
    session.check_can_go_to(head)
    if session.is_hosted and any(map(_concerns_players, session.steps[head : session.head])):
        session.take_back(head)
    else:
        session.go_to(head)


def _concerns_players(step: Step) -> bool:
    return step.order is not None or step.back_to is not None or is_story(step)
