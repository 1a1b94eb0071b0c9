"""A report is plain data (blocks.py). The other files draw it: terminal, HTML, SVG, CSV, JSON."""

from teaching._support.report.blocks import (
    BarChart,
    Block,
    Cell,
    Diagram,
    Heading,
    Json,
    LineChart,
    Number,
    Table,
    fixed,
    out_of,
    percent,
)
from teaching._support.report.report import Report

__all__ = [
    "BarChart",
    "Block",
    "Cell",
    "Diagram",
    "Heading",
    "Json",
    "LineChart",
    "Number",
    "Report",
    "Table",
    "fixed",
    "out_of",
    "percent",
]
