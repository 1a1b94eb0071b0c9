from teaching.linked_list import LinkedList, Node
from tests.mistakes import mistake

append, prepend, remove = LinkedList.append, LinkedList.prepend, LinkedList.remove


@mistake(28, "LinkedList.find")
def stops_before_the_last_node(self, matches):
    """A loop on `node.next` never looks at the last node, or the only one. Loop on `node`."""
    node = self.head
    while node and node.next:
        if matches(node.item):
            return node.item
        node = node.next
    return None


@mistake(28, "LinkedList.__iter__")
def never_yields_the_last_node(self):
    """A loop on `node.next` never looks at the last node, or the only one. Loop on `node`."""
    node = self.head
    while node and node.next:
        yield node.item
        node = node.next


@mistake(28, "LinkedList.remove")
def cannot_remove_the_last_node(self, item):
    """A loop on `node.next` never looks at the last node, or the only one. Loop on `node`."""
    if item not in list(self)[:-1]:
        raise ValueError(item)
    remove(self, item)


@mistake(29, "LinkedList.prepend")
def loses_the_list_behind_the_new_head(self, item):
    """Point the new node at the old head before `head` moves."""
    self.head = Node(item)
    self.tail = self.tail or self.head
    self.size += 1


@mistake(29, "LinkedList.remove")
def loses_the_list_with_its_head(self, item):
    """When the first node goes, `head` becomes the second node, and not None."""
    at_head = self.head and self.head.item == item
    remove(self, item)
    if at_head:
        self.head = None


def keeping(attribute, method, chain, item):
    """Call a correct method, and then undo what it did to one attribute."""
    stale = getattr(chain, attribute)
    method(chain, item)
    setattr(chain, attribute, stale)


@mistake(30, "LinkedList.append", any_part=True)
def appends_without_counting(self, item):
    """Every method that adds or removes a node must update `size`."""
    keeping("size", append, self, item)


@mistake(30, "LinkedList.prepend", any_part=True)
def prepends_without_counting(self, item):
    """Every method that adds or removes a node must update `size`."""
    keeping("size", prepend, self, item)


@mistake(30, "LinkedList.remove", any_part=True)
def removes_without_counting(self, item):
    """Every method that adds or removes a node must update `size`."""
    keeping("size", remove, self, item)


@mistake(30, "LinkedList.append", any_part=True)
def does_not_move_the_tail_on(self, item):
    """The new node is now the last, so `tail` must move to it."""
    stale = self.tail
    append(self, item)
    self.tail = stale or self.tail


@mistake(30, "LinkedList.prepend", any_part=True)
def forgets_that_the_first_node_is_also_the_tail(self, item):
    """In a list that was empty, the new node is the tail as well as the head."""
    keeping("tail", prepend, self, item)


@mistake(30, "LinkedList.remove", any_part=True)
def leaves_the_tail_on_a_removed_node(self, item):
    """If the last node goes, `tail` must step back, or the next append is lost."""
    keeping("tail", remove, self, item)
