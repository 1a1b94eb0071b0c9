from collections import Counter
from itertools import islice

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from teaching.linked_list import Document, LinkedList, Node
from teaching.linked_list.reading import read_document, read_documents
from tests.laws import expect, law
from tests.strategies import messages, words

items = st.integers(0, 3)
lists = st.lists(items, max_size=4)


def chain_of(values):
    """Build a list node by node, so that one method's law does not depend on another method."""
    chain = LinkedList()
    for value in reversed(values):
        chain.head = Node(value, chain.head)
        chain.tail = chain.tail or chain.head
    chain.size = len(values)
    return chain


def expect_chain(chain, values):
    nodes, node = [], chain.head
    while node is not None and node not in nodes:
        nodes.append(node)
        node = node.next
    seen = [each.item for each in nodes] + ["a cycle: the list never ends"] * (node is not None)
    expect("the items, from the head", seen, values)
    expect("the size", chain.size, len(values))
    expect(
        "that the tail is the last node, or None",
        chain.tail is (nodes[-1] if nodes else None),
        True,
    )


@law("LinkedList.append")
@given(values=lists, item=items)
def test_append_adds_at_the_end(values, item):
    chain = chain_of(values)
    chain.append(item)
    expect_chain(chain, [*values, item])


@law("LinkedList.prepend")
@given(values=lists, item=items)
def test_prepend_adds_at_the_front(values, item):
    chain = chain_of(values)
    chain.prepend(item)
    expect_chain(chain, [item, *values])


@law("LinkedList.find")
@given(values=lists, least=items)
@example(values=[], least=0)
def test_find_gives_the_first_match(values, least):
    first = next((value for value in values if value >= least), None)
    expect(f"the first item ≥ {least}", chain_of(values).find(lambda value: value >= least), first)


@law("LinkedList.remove")
@given(values=lists, item=items)
@example(values=[0], item=0)
@example(values=[0, 1], item=0)
@example(values=[0, 1], item=1)
@example(values=[0, 1, 2, 1], item=1)
def test_remove_unlinks_the_first_equal_item(values, item):
    chain, left, refused = chain_of(values), list(values), False
    try:
        chain.remove(item)
    except ValueError:
        refused = True
    expect("that it raised ValueError", refused, item not in values)
    if item in left:
        left.remove(item)
    expect_chain(chain, left)


@law("LinkedList.__iter__")
@given(values=lists)
def test_iterating_yields_every_item_and_changes_nothing(values):
    chain = chain_of(values)
    expect("the items yielded", list(islice(chain, 8)), values)
    expect_chain(chain, values)


@law("LinkedList.find", "LinkedList.remove", "LinkedList.__iter__")
@given(length=st.just(3000))
def test_a_long_list_needs_no_recursion(length):
    chain = chain_of(range(length))
    chain.remove(length - 2)
    expect("the item found", chain.find(lambda value: value == length - 3), length - 3)
    expect(
        "that the first items come out",
        list(islice(chain, length - 3)) == [*range(length - 3)],
        True,
    )


@law("Document.add")
@given(text=messages)
def test_a_document_has_one_term_for_each_distinct_word(text):
    terms = Document(text).terms
    found = sorted((term.word, term.count) for term in islice(terms, 9))
    expect("the terms, sorted", found, sorted(Counter(text).items()))
    expect("the size of the list", len(terms), len(set(text)))


@law("Document.count")
@given(text=messages, word=words)
def test_a_document_counts_a_word(text, word):
    expect(f"the count of {word!r}", Document(text).count(word), text.count(word))


class BesideAPythonList(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.chain, self.values = LinkedList(), []

    @rule(item=items)
    def append(self, item):
        self.chain.append(item)
        self.values.append(item)

    @rule(item=items)
    def prepend(self, item):
        self.chain.prepend(item)
        self.values.insert(0, item)

    @rule(item=items)
    def remove(self, item):
        if item in self.values:
            self.chain.remove(item)
            self.values.remove(item)
        else:
            with pytest.raises(ValueError, match="not in the list"):
                self.chain.remove(item)

    @invariant()
    def agree(self):
        expect_chain(self.chain, self.values)
        assert (list(self.chain), len(self.chain)) == (self.values, len(self.values))


class BesideACounter(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.document, self.counter = Document(), Counter()

    @rule(word=words)
    def add(self, word):
        self.document.add(word)
        self.counter[word] += 1

    @rule(word=words)
    def count(self, word):
        assert self.document.count(word) == self.counter[word]

    @invariant()
    def agree(self):
        assert {term.word: term.count for term in self.document} == self.counter
        assert len(self.document) == len(self.counter)


TestALinkedListBehavesAsAPythonList = BesideAPythonList.TestCase
TestADocumentBehavesAsACounter = BesideACounter.TestCase


def test_a_million_nodes_can_be_measured_printed_and_dropped():
    chain = LinkedList(range(1_000_000))
    assert len(chain) == 1_000_000
    assert repr(chain).endswith("999998, 999999])")
    assert repr(chain.head) == "Node(0)"
    del chain


def test_a_file_is_one_document_and_a_folder_or_a_list_is_many(tmp_path):
    (tmp_path / "mail").mkdir()
    for name, text in ("a.txt", "Win win\ncash"), ("b.txt", "hi"), (".DS_Store", "\0"):
        (tmp_path / "mail" / name).write_text(text)
    (tmp_path / "some.txt").write_text("mail/b.txt\n")
    first = "Document(LinkedList([Term('win', 2), Term('cash', 1)]))"
    assert repr(read_document(tmp_path / "mail" / "a.txt")) == first
    assert [len(document) for document in read_documents(tmp_path / "mail")] == [2, 1]
    assert [document.count("hi") for document in read_documents(tmp_path / "some.txt")] == [1]


def test_the_command_draws_the_list_and_the_overlap_each_way(run):
    text = run("linked_list", "never forget hot krunk", "hello hot reply hot").text
    assert "head → [hello|1] → [hot|2] → [reply|1] → None" in text
    assert "first 1/4" in text and "second 1/3" in text
    assert run("linked_list", "", "", "--json").json["overlap"] == [0, 0]
