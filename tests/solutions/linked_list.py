"""An independent solution to the linked list exercise."""

from teaching.linked_list.document import Term
from teaching.linked_list.nodes import Node


class LinkedList:
    def append(self, item):
        if self.size == 0:
            self.prepend(item)
            return
        self.tail.next = Node(item)
        self.tail = self.tail.next
        self.size += 1

    def prepend(self, item):
        new = Node(item)
        new.next = self.head
        self.head = new
        self.size += 1
        if self.size == 1:
            self.tail = new

    def find(self, matches):
        here = self.head
        while here is not None and not matches(here.item):
            here = here.next
        return None if here is None else here.item

    def remove(self, item):
        before = None
        here = self.head
        while here is not None:
            if here.item == item:
                self.unlink(before, here)
                return
            before = here
            here = here.next
        raise ValueError("no such item")

    def unlink(self, before, here):
        if before is None:
            self.head = here.next
        else:
            before.next = here.next
        if here.next is None:
            self.tail = before
        self.size -= 1

    def __iter__(self):
        here = self.head
        for _ in range(self.size):
            yield here.item
            here = here.next


class Document:
    def look_up(self, word):
        for term in self.terms:
            if term.word == word:
                return term
        return None

    def add(self, word):
        term = self.look_up(word)
        if term is None:
            self.terms.prepend(Term(word, 1))
        else:
            term.count += 1

    def count(self, word):
        term = self.look_up(word)
        return 0 if term is None else term.count
