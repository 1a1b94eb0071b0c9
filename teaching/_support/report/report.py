"""A report, which `print` shows as text and a notebook shows as HTML."""

from teaching._support.report.blocks import Block, Contents, Json
from teaching._support.report.terminal import Terminal


class Report(Contents):
    """Blocks for a reader, and the same findings as `results` for a program."""

    def __init__(self, title: str, *blocks: Block) -> None:
        super().__init__(title, *blocks)
        self.results: Json = {}

    def __repr__(self) -> str:
        return f"<Report {self.title!r}: print it to read it>"

    def __str__(self) -> str:
        return Terminal().render(self)

    def _repr_html_(self) -> str:
        from teaching._support.report.page import fragment  # here, as most runs draw no page

        return fragment(self)
