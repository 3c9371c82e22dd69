"""A generated program as a tree of statements, and the search for a smaller one that still fails."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field


@dataclass(eq=False)
class Node:
    """Text around other nodes. A program stays free of undefined behaviour when any removable node is taken out."""

    head: str
    children: list["Node"] = field(default_factory=list)
    tail: str = ""
    removable: bool = True

    def lines(self) -> Iterator[str]:
        yield from self.head.splitlines()
        for child in self.children:
            yield from (f"  {line}" if self.head else line for line in child.lines())
        yield from self.tail.splitlines()

    def text(self) -> str:
        return "\n".join(self.lines())


def fixed(head: str, children: list[Node] | None = None, tail: str = "") -> Node:
    return Node(head, children or [], tail, removable=False)


def reduce(root: Node, still_fails: Callable[[], bool]) -> None:
    """Removes runs of statements, the longest and outermost first, wherever the program then still fails."""
    pending = [root]
    while pending:
        node = pending.pop(0)
        length = len(node.children)
        while length > 0:
            start = 0
            while start < len(node.children):
                before = node.children
                kept = [child for child in before[start : start + length] if not child.removable]
                node.children = before[:start] + kept + before[start + length :]
                if len(node.children) < len(before) and still_fails():
                    start += len(kept)
                else:
                    node.children = before
                    start += length
            length //= 2
        pending += node.children
