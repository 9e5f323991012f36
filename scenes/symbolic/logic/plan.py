"""Where a circuit's gates go, such that wires between gates never cross.

Walking back from the outputs, each use of an input gets a line of its own, below the last. A gate
stands among the lines that feed it, so nothing else comes between it and its sources.
"""

from collections import Counter
from collections.abc import Sequence

from scenes.symbolic.logic.gates import Gate


class Plan:
    """Each gate's `column` from 0 and its `height` in grid units, down from the first line."""

    def __init__(self, gates: Sequence[Gate]) -> None:
        self._gates = gates
        self._readers = Counter(source for gate in gates for source in gate.sources)
        self.outputs = [i for i in range(len(gates)) if not self._readers[i]]
        self.column: dict[int, int] = {}
        self.height: dict[int, float] = {}
        self.lines: dict[int, list[float]] = {}  # the height from which each of its sources comes
        self.depth, self._last_reader = -4, -1  # of the lowest line so far
        self._shareable: set[int] = set()
        for output in self.outputs:
            self._place(output)

    def _place(self, index: int) -> None:
        sources = self._gates[index].sources
        lines = [self._line(index, pin) for pin in range(len(sources))]
        direct = [pin for pin, source in enumerate(sources) if isinstance(source, str)]
        if len(sources) != 2:
            y = lines[len(lines) // 2]
        else:
            y = lines[direct[0]] + 1 - 2 * direct[0] if direct else sum(lines) // 2
            # The wire from a shared gate runs on between its two readers.
            top, bottom = (isinstance(s, int) and self._readers[s] > 1 for s in sources)
            y = max(y, lines[0] + 3) if top else y
            y = min(y, lines[1] - 3) if bottom else y
            if isinstance(sources[1], int) and self._gates[sources[1]].kind != "NOT":
                self._shareable.add(sources[1])
        self.height[index], self.lines[index] = y, lines
        earlier = (self.column[source] for source in sources if isinstance(source, int))
        self.column[index] = 1 + max(earlier, default=-1)

    def _line(self, reader: int, pin: int) -> float:
        sources = self._gates[reader].sources
        source = sources[pin]
        if isinstance(source, str):
            self.depth += 2 if reader == self._last_reader else 4
            self._last_reader, self._shareable = reader, set()
            return self.depth
        if source not in self.height:
            self._place(source)
        elif source in self._shareable and (pin, len(sources)) == (0, 2):
            self._shareable.remove(source)
        else:
            raise ValueError(
                f"gate {source} cannot be wired to gate {reader}: a gate other than NOT may feed "
                "two neighbours with two inputs each, as the lower input of the upper one and "
                "the upper input of the lower one"
            )
        return self.height[source]
