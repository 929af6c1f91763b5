# cython: infer_types=True
"""A compact hash table of canonical forms that works without the GIL.

A puzzle's *move* is the reordering of rows and columns and the renaming of digits that turns it
into its canonical *form*. Two puzzles with the same form and the same move are identical.

An *entry* is a run of 64-bit words: a tag (layout and hash), the puzzle's number, four words for
the move, and then the form. An entry is known by its index in `words`, so an older entry has a
smaller index. The C types are in `store.pxd`.
"""

from array import array


class Store:
    """The entries, end to end in `words`, and an open-addressing index of them in `slots`."""

    def __init__(self) -> None:
        self.words = array("q")
        self.slots = array("q", [0, 0])
        self.count = 0
        self.end = 1  # where the next entry goes; never 0, which marks a free slot

    def find(self, layout: int, symbols: list[int], length: int, number: int) -> int:
        """Return the entry with this layout and form, and add one for puzzle `number` if need be.

        The first 48 of the `length` symbols are the move and the rest are the form, all below 32.
        A known form sets `number_found` to its entry's puzzle, and `is_same_move`. A new form
        returns the `end` from before the call, and is not added if `number` is -1.
        """
        if self.end + 64 > len(self.words) or 2 * self.count >= len(self.slots):
            self._grow()
        new, end = self.end, self.end + 2
        for first in range(0, length, 12):
            self.words[end] = 0
            for index in range(first, min(first + 12, length)):
                self.words[end] = self.words[end] << 5 | symbols[index]
            end += 1
        tag = layout
        for index in range(new + 6, end):
            tag = (tag + self.words[index]) % 2_147_483_647 * 950_706_376 % 2_147_483_647
        self.words[new], self.words[new + 1] = layout << 31 | tag, number
        slot = tag & (len(self.slots) - 1)
        while entry := self.slots[slot]:
            if self._agree(entry, new, 1) and self._agree(entry + 6, new + 6, end - new - 6):
                self.number_found = self.words[entry + 1]
                self.is_same_move = self._agree(entry + 2, new + 2, 4)
                return entry
            slot = (slot + 1) & (len(self.slots) - 1)
        if number >= 0:
            self.slots[slot], self.end = new, end
            self.count += 1
        return new

    def _agree(self, one: int, other: int, length: int) -> bool:
        """Whether two runs of so many words, given by their starts, are equal."""
        while length and self.words[one + length - 1] == self.words[other + length - 1]:
            length -= 1
        return length == 0

    def _grow(self) -> None:
        """Make room for one more entry, among the words and among the slots."""
        if self.end + 64 > len(self.words):  # an array cannot grow while anything has a view of it
            words, self.words = self.words, array("q", [0]) * (self.end + self.end // 4 + 1024)
            self.words[: len(words)] = words
        if 2 * self.count >= len(self.slots):
            old, self.slots = self.slots, array("q", [0]) * (2 * len(self.slots))
            for entry in old:
                if entry:
                    slot = self.words[entry] & (len(self.slots) - 1)
                    while self.slots[slot]:
                        slot = (slot + 1) & (len(self.slots) - 1)
                    self.slots[slot] = entry
