"""A message as a linked list of terms. Read nodes.py, then document.py."""

from teaching.linked_list.document import Document, Term
from teaching.linked_list.nodes import LinkedList, Node

__all__ = ["Document", "LinkedList", "Node", "Term"]
