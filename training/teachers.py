"""The two transformers that teach, run in int8 under ONNX Runtime. Their answers are kept."""

import sqlite3
from array import array
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
import torch
from huggingface_hub import hf_hub_download
from native import Array
from onnxruntime.quantization import quantize_dynamic
from onnxruntime.transformers.optimizer import optimize_model
from safetensors import safe_open
from transformers import AutoModel, AutoTokenizer

Pieces = tuple[int, ...]

# The first reads the tokens. The second is four times as fast, and reads the sentences.
WORD_TEACHER = "sentence-transformers/paraphrase-multilingual-mpnet-base-v2"
SENTENCE_TEACHER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
MOST_PIECES = 96
BATCH_PIECES = 768
KEPT_TOGETHER = 2000


class Answer(torch.nn.Module):
    """A vector of meaning for each text."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.model = AutoModel.from_pretrained(name, attn_implementation="eager")

    def forward(self, pieces: torch.Tensor) -> Any:
        return self.model(input_ids=pieces).last_hidden_state.mean(1)


def export(name: str, path: Path) -> None:
    draft = path.with_suffix(".draft.onnx")
    example = (torch.ones((2, 5), dtype=torch.long),)
    axes = {"pieces": {0: "text", 1: "piece"}}
    answer = Answer(name).eval()
    torch.onnx.export(
        answer, example, draft, input_names=["pieces"], dynamic_axes=axes, dynamo=False
    )
    optimize_model(str(draft), opt_level=0).save_model_to_file(str(draft))
    quantize_dynamic(
        draft,
        draft,
        ["MatMul", "Attention"],
        per_channel=True,
        reduce_range=True,  # Without VNNI, products of eight full bits saturate.
        extra_options={"DefaultTensorType": 1},
    )
    draft.rename(path)


class Teacher:
    def __init__(self, name: str, work: Path) -> None:
        self.name = name
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        path = work / f"{name.partition('/')[2]}.onnx"
        if not path.exists():
            export(name, path)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self.session = onnxruntime.InferenceSession(path, options)
        self.kept = sqlite3.connect(path.with_suffix(".sqlite"), timeout=60)
        self.kept.execute("create table if not exists answers (pieces primary key, answer)")

    def cut(self, texts: Sequence[str]) -> list[Pieces]:
        encoded = self.tokenizer(list(texts), add_special_tokens=False)["input_ids"]
        return [tuple(pieces[:MOST_PIECES]) for pieces in encoded]

    def piece_vectors(self) -> Array:
        """The input layer, which knows a piece's language and part of speech."""
        with safe_open(hf_hub_download(self.name, "model.safetensors"), "np") as file:
            return np.asarray(file.get_tensor("embeddings.word_embeddings.weight"))

    def run(self, texts: Sequence[Pieces]) -> dict[Pieces, Array]:
        """Batches hold texts of one length, so nothing is spent on padding."""
        first, last = self.tokenizer.cls_token_id, self.tokenizer.sep_token_id
        answers: dict[Pieces, Array] = {}
        for length, group in groupby(sorted(texts, key=len), len):
            alike = list(group)
            step = BATCH_PIECES // (length + 2)
            for start in range(0, len(alike), step):
                batch = alike[start : start + step]
                pieces = np.array([(first, *text, last) for text in batch])
                answers.update(
                    zip(batch, self.session.run(None, {"pieces": pieces})[0], strict=True)
                )
        return answers

    def ask(self, texts: Sequence[Pieces]) -> Array:
        """A row for each text. Only new texts are run, and a stopped run loses little."""

        def key(text: Pieces) -> bytes:
            return array("i", text).tobytes()

        known = {each for (each,) in self.kept.execute("select pieces from answers")}
        new = sorted({text for text in texts if key(text) not in known}, key=len)
        for start in range(0, len(new), KEPT_TOGETHER):
            answers = self.run(new[start : start + KEPT_TOGETHER])
            rows = [
                (key(text), each.astype(np.float16).tobytes()) for text, each in answers.items()
            ]
            with self.kept:
                self.kept.executemany("insert or ignore into answers values (?, ?)", rows)
        query = "select answer from answers where pieces = ?"
        found = bytearray()
        for text in texts:
            found += self.kept.execute(query, (key(text),)).fetchone()[0]
        return np.frombuffer(found, np.float16).reshape(len(texts), -1)

    def meanings(self, texts: Sequence[str]) -> Array:
        return self.ask(self.cut(texts))
