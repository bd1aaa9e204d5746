"""Trains the network that reads advice and chat, and writes it to assets/reader.msgpack. See docs/language.md."""

import argparse
import random
import re
from collections import Counter
from pathlib import Path

import msgpack
import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

HERE = Path(__file__).parent
PRETRAINED = "sentence-transformers/all-MiniLM-L6-v2"
# Words that no training line has, taken from the commonest in the pretrained vocabulary.
OTHER_WORDS = 5000
WORD_SIZE, STATE_SIZE, LAYERS = 80, 112, 2
# Coarse weights compress, for the browser's download. These read checks/tuning.tsv as well as 127 steps do.
WORD_STEPS, LAYER_STEPS = 5, 31
# The first words of the vocabulary. A line begins with one of the last two, for its listener.
UNKNOWN, TO_CHARACTER, TO_COMMANDER = "<unknown>", "<character>", "<commander>"
SHARED_WITH_CHAT = ("praise", "greeting", "apology", "taunt", "none")
NO_ADVICE = (*SHARED_WITH_CHAT, "comfort", "ask_how", "yes", "no", "reason")
KINDS = {
    "fight_back": ("insult_back", "raid", "hunt"),
    "hold_ground": ("say_stop", "defend_town"),
    "run_away": (),
    "ask_for_help": ("tell_teacher", "tell_family", "find_friends"),
    "ignore": ("laugh_it_off",),
}

Line = tuple[str, list[str]]


def words_of(text: str) -> list[str]:
    """As `words` in src/language/words.rs."""
    text = re.sub("['’‘`´ʼ]", "", text.lower())
    marked = re.sub(r"[,.;:!—–]+| - ", " , ", text).replace("?", " ? ")
    words: list[str] = re.findall(r"[^\W_]+|[,?]", marked)
    while words and words[-1] == ",":
        words.pop()
    return words


def rows_of(path: Path) -> list[list[str]]:
    return [row.split("\t") for row in path.read_text(encoding="utf-8").splitlines()]


def read_lines(paths: list[Path]) -> list[Line]:
    return [(label, words_of(text)) for path in paths for label, text in rows_of(path)]


def pretrained_vectors(lines: list[Line]) -> tuple[list[str], Tensor]:
    """The vocabulary, commonest first, and each word's meaning as the pretrained model gives it."""
    tokenizer, model = AutoTokenizer.from_pretrained(PRETRAINED), AutoModel.from_pretrained(PRETRAINED)
    counts = Counter(word for _, words in lines + composed(len(lines)) for word in words)
    known = sorted(tokenizer.get_vocab().items(), key=lambda entry: entry[1])
    others = [word for word, _ in known if re.fullmatch("[a-z]{3,}", word) and word not in counts]
    vocabulary = [word for word, _ in counts.most_common()] + others[:OTHER_WORDS]
    parts = []
    with torch.no_grad():
        for start in range(0, len(vocabulary), 256):
            batch = tokenizer(vocabulary[start : start + 256], padding=True, return_tensors="pt")
            states = model(**batch).last_hidden_state * batch.attention_mask[..., None]
            parts.append(nn.functional.normalize(states.sum(1)))
    vectors = torch.cat(parts)
    vectors -= vectors.mean(0)
    vectors = torch.cat([torch.zeros(3, vectors.shape[1]), vectors / vectors.std()])
    return [UNKNOWN, TO_CHARACTER, TO_COMMANDER, *vocabulary], vectors


class Network(nn.Module):
    """A word is its pretrained vector, made smaller, plus what training adds. GRUs read the line both ways."""

    def __init__(self, vectors: Tensor, labels: int) -> None:
        super().__init__()
        self.pretrained = nn.Embedding.from_pretrained(vectors)
        self.shrink = nn.Linear(vectors.shape[1], WORD_SIZE)
        self.added = nn.Embedding(len(vectors), WORD_SIZE, sparse=True)
        nn.init.zeros_(self.added.weight)
        self.gru = nn.GRU(WORD_SIZE, STATE_SIZE, LAYERS, batch_first=True, bidirectional=True, dropout=0.2)
        self.output = nn.Linear(2 * STATE_SIZE, labels)

    def embed(self, words: Tensor) -> Tensor:
        # Often leaving out what was added keeps the pretrained part useful for words that training never met.
        kept = (torch.rand(words.shape) > 0.25) | (words < 3) | (not self.training)
        meaning: Tensor = self.shrink(nn.functional.dropout(self.pretrained(words), 0.15, self.training))
        return meaning + kept[..., None] * torch.as_tensor(self.added(words))

    def forward(self, words: Tensor) -> Tensor:
        states, _ = self.gru(nn.functional.dropout(self.embed(words), 0.2, self.training))
        scores: Tensor = self.output(nn.functional.dropout(states.amax(1), 0.25, self.training))
        return scores


def opposite(label: str) -> str:
    """Advice against an act that has no opposite means nothing."""
    if label.startswith("dont_") or label == "none":
        return label.removeprefix("dont_")
    return next((f"dont_{broad}" for broad, kinds in KINDS.items() if label in (broad, *kinds)), "none")


def composed(count: int) -> list[Line]:
    """Lines made by putting verb phrases into sentence frames, from which it learns that a frame works on any act."""
    frames, deeds = rows_of(HERE / "frames.tsv"), rows_of(HERE / "deeds.tsv")
    advice = [deed for deed in deeds if deed[0] != "none" and not deed[0].startswith("dont_")]
    lines = []
    for kind, frame in random.choices(frames, k=count):
        label, do, doing = random.choice(deeds if kind in ("for", "against") else advice)
        other_label, other, othering = random.choice(advice)
        meant = {"against": opposite(label), "praise": "praise"}.get(kind, label)
        # A long frame may comfort or advise by itself.
        is_doubtful = label == "none" and len(frame.split()) > 5 or kind == "instead" and other_label == label
        if not is_doubtful:
            lines.append((meant, words_of(frame.format(do=do, doing=doing, other=other, othering=othering))))
    return lines


def vary(lines: list[Line]) -> list[Line]:
    """One epoch's lines: those that were written, new ones composed or joined, and some with their marks left out."""
    varied = lines + composed(len(lines) // 2)
    short = [line for line in varied if len(line[1]) <= 9 and not line[0].startswith("chat_")]
    kind = [words for label, words in short if label in ("praise", "comfort", "greeting")]
    for label, words in random.sample([line for line in short if line[0] not in NO_ADVICE], len(lines) // 20):
        varied.append((label, [*random.choice(kind), random.choice([",", ",", "but"]), *words]))
    varied += [("chat_" + it, words) for it, words in lines if it in SHARED_WITH_CHAT and random.random() < 0.15]
    return [(it, [word for word in words if word != ","] if random.random() < 0.25 else words) for it, words in varied]


def batches(lines: list[Line], vocabulary: dict[str, int], labels: list[str]) -> list[tuple[Tensor, Tensor]]:
    """Lines of one length go together, so nothing is padded."""
    by_length: dict[int, list[list[int]]] = {}
    for label, words in random.sample(lines, len(lines)):
        listener = vocabulary[TO_COMMANDER if label.startswith("chat_") else TO_CHARACTER]
        row = [labels.index(label.removeprefix("chat_")), listener, *(vocabulary.get(word, 0) for word in words)]
        by_length.setdefault(len(words), []).append(row)
    parts = [part for rows in by_length.values() for part in torch.tensor(rows).split(48)]
    return [(part[:, 1:], part[:, 0]) for part in random.sample(parts, len(parts))]


def train(network: Network, lines: list[Line], vocabulary: dict[str, int], labels: list[str], epochs: int) -> None:
    dense = [it for name, it in network.named_parameters() if it.requires_grad and name != "added.weight"]
    optimisers = [torch.optim.AdamW(dense, weight_decay=0.05), torch.optim.SparseAdam([network.added.weight])]
    for epoch in range(epochs):
        steps, total = batches(vary(lines), vocabulary, labels), 0.0
        for step, (words, wanted) in enumerate(steps):
            unknown = (torch.rand(words.shape) < 0.015) & (words >= 3)
            scores = network(words.masked_fill(unknown, 0))
            loss = nn.functional.cross_entropy(scores, wanted, label_smoothing=0.03, reduction="sum") / 48
            loss.backward()
            nn.utils.clip_grad_norm_(dense, 2.0)
            for optimiser, rate in zip(optimisers, (0.003, 0.01), strict=True):
                optimiser.param_groups[0]["lr"] = rate * (1 - (epoch + step / len(steps)) / epochs)
                optimiser.step()
                optimiser.zero_grad()
            total += loss.item()
        print(f"epoch {epoch + 1}: loss {total / len(steps):.3f}", flush=True)
    network.eval()


def packed(matrix: Tensor, steps: int) -> dict[str, object]:
    """A byte for each weight, from -steps to steps, and a scale for each row."""
    scales = matrix.abs().amax(1).clamp(min=1e-9) / steps
    return {"scales": scales.tolist(), "weights": (matrix / scales[:, None]).round().char().numpy().tobytes()}


@torch.no_grad()
def export(network: Network, vocabulary: list[str], labels: list[str], path: Path) -> None:
    def layer(weight: str, bias: str) -> dict[str, object]:
        matrix = packed(network.get_parameter(weight), LAYER_STEPS)
        return {"matrix": matrix, "bias": network.get_parameter(bias).tolist()}

    def gru(which: str) -> dict[str, object]:
        parts = {"input": "ih", "state": "hh"}
        return {name: layer(f"gru.weight_{it}_{which}", f"gru.bias_{it}_{which}") for name, it in parts.items()}

    contents = {
        "vocabulary": vocabulary,
        "labels": labels,
        "vectors": packed(network.embed(torch.arange(len(vocabulary))), WORD_STEPS),
        "layers": [[gru(f"l{depth}"), gru(f"l{depth}_reverse")] for depth in range(LAYERS)],
        "output": layer("output.weight", "output.bias"),
    }
    path.write_bytes(msgpack.packb(contents, use_single_float=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--epochs", type=int, default=15)
    parser.add_argument("--out", type=Path, default=HERE.parent / "assets/reader.msgpack")
    arguments = parser.parse_args()
    random.seed(1)
    torch.manual_seed(1)
    torch.set_num_threads(1)
    lines = read_lines(sorted((HERE / "lines").glob("*.tsv")))
    labels = sorted({label.removeprefix("chat_") for label, _ in lines})
    vocabulary, vectors = pretrained_vectors(lines)
    network = Network(vectors, len(labels))
    train(network, lines, {word: index for index, word in enumerate(vocabulary)}, labels, arguments.epochs)
    export(network, vocabulary, labels, arguments.out)


if __name__ == "__main__":
    main()
