"""A model that would not fit in memory is refused before it is built."""

import pytest

from teaching._support import limits
from teaching._support.limits import check_networks
from teaching.corpus import Message
from teaching.deep_mlp import DeepMLP
from teaching.errors import UserError
from teaching.mlp import MLP
from teaching.naive_bayes import NaiveBayes
from teaching.one_vs_rest import OneVsRest
from teaching.spam_filter import SpamFilter

TWO = [Message("win cash now", "spam"), Message("hi mum", "ham")]
THREE = [Message("goal", "sport"), Message("soup", "food"), Message("train", "travel")]


@pytest.mark.parametrize(
    ("model", "messages", "complaint"),
    [
        (MLP(8_333_334), TWO, "this network has 50,000,004 weights, over the limit of 50 million"),
        (DeepMLP([8_333_334]), THREE, "this network has 50,000,004 weights"),
        (MLP(4_166_667), THREE, "these 3 networks have 50,000,004 weights"),
        (OneVsRest(DeepMLP([3_333_334])), THREE, "these 3 networks have 50,000,010 weights"),
    ],
)
def test_a_network_past_the_limit_is_refused(model, messages, complaint):
    with pytest.raises(UserError, match=f"{complaint}.* smaller `vocabulary_size`"):
        SpamFilter(model).fit(messages)


def test_a_command_refuses_it_too(run, small):
    assert "--vocabulary-size" in run("mlp", "--data", small, "--hidden", 10**6).error


def test_so_is_a_step_of_training_that_would_not_fit():
    messages = [["a", "b"]] * 3 + [["a", "b", "c"]]
    # Dense weights each have a slope. In the first layer, only the words of a batch do.
    check_networks([5_000, 10_000 - 2, 1], 1, messages, batch_size=2)
    with pytest.raises(UserError, match=r"72,138,006 numbers, .* 70 million.* layers\.$"):
        check_networks([10, 6_000, 6_000, 2], 1, messages, batch_size=1)
    check_networks([10, 10_000, 1], 1, messages * 1000, batch_size=8)
    with pytest.raises(UserError, match="smaller `batch_size`"):
        check_networks([10, 10_000, 1], 1, messages * 1000, batch_size=4000)


def test_more_classes_leave_room_for_fewer_tokens(monkeypatch):
    monkeypatch.setattr(limits, "MOST_ENTRIES", 8)
    with pytest.raises(UserError, match="2 distinct tokens for 3 classes"):
        SpamFilter(NaiveBayes()).fit(THREE)
