"""What is wrong with a sheet or a question, in a player's words."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Problem:
    """One fault. `hand` counts from 1, and is None for a fault of the sheet itself.

    `cause` tells apart the faults whose code release 0.1 fixed as `invalid`.
    """

    field: str
    code: str
    message: str
    hand: int | None = None
    cause: str = ""

    def as_json(self) -> dict[str, object]:
        told = {"hand": self.hand, "field": self.field, "code": self.code, "message": self.message}
        return {**told, "cause": self.cause} if self.cause else {**told}


class Refused(Exception):
    """Raised with every problem that was found, never only the first."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(" ".join(problem.message for problem in problems))
        self.problems = problems

    @classmethod
    def because(cls, message: str, *, field: str = "", code: str = "invalid") -> "Refused":
        return cls(Problem(field, code, message))

    @classmethod
    def invalid(cls, cause: str, message: str, *, field: str = "") -> "Refused":
        return cls(Problem(field, "invalid", message, cause=cause))
