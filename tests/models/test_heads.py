"""The NumPy heads that are served equal the torch heads that are trained."""

import numpy as np
import torch

from models.emoji.heads import EmojiHeads
from models.emoji.network import EmojiNetwork
from models.emoji.slots import Slot
from models.understanding.heads import run_heads
from models.understanding.network import UnderstandingNetwork


def randomised(network, prefix):
    torch.manual_seed(0)
    for weight in network.parameters():
        torch.nn.init.normal_(weight, std=0.3)
    return {f"{prefix}.{name}": tensor.numpy() for name, tensor in network.state_dict().items()}


@torch.no_grad()
def test_understanding():
    network = UnderstandingNetwork(16)
    weights = randomised(network, "understanding")
    states = torch.randn(1, 9, 16)
    trained = network(states, torch.arange(9)[None] < 7)
    for name, served in run_heads(weights, states[0, :7].numpy())._asdict().items():
        np.testing.assert_allclose(served, trained[name][0][: len(served)], atol=1e-5)


@torch.no_grad()
def test_emoji():
    vocabulary = list("😊😢🍰🎉☔🐶🐱🌸")
    network = EmojiNetwork(16, vocabulary)
    heads = EmojiHeads(randomised(network, "emoji"), vocabulary)
    slots = [Slot(i, 0, i, i, ("🍰",) * (i % 2), ("🐶",)) for i in range(12)]
    states = torch.randn(12, 16)
    trained = network.count_logits(states, torch.arange(12)).log_softmax(1)
    np.testing.assert_allclose(heads.count_scores(states.numpy(), slots), trained, atol=1e-4)
    runs = [heads.write_run(state.numpy(), slot, 4, np.zeros(8)) for state, slot in zip(states, slots, strict=True)]
    assert network.run_logits(states, slots, torch.tensor(runs)).argmax(2).tolist() == runs
