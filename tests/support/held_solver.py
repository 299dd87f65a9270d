"""A real solver, with a stand-in for the reasoner that answers only when a test lets it."""

import threading
from dataclasses import replace


class HeldSolver:
    """The model doubts every answer, and the reasoner's is 99."""

    reasoner = "a stand-in"

    def __init__(self, solver):
        self.solver, self.batch_size, self.load = solver, solver.batch_size, solver.load
        self.asked, self.release, self.reasoned = threading.Event(), threading.Event(), []

    def attempts(self, problems, explain=False, quick=False):
        attempts = self.solver.attempts(problems, explain, quick=True)
        if not quick:
            self.asked.set()
            self.release.wait()
            self.reasoned += problems
        changes = {"confidence": 0.6} if quick else {"answer": "99", "value": 99, "solved_by": ["reasoner"]}
        return [
            replace(attempt, solution=replace(attempt.solution, **changes)) if attempt.writer == "model" else attempt
            for attempt in attempts
        ]
