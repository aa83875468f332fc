"""Times Synthadoc's search in its own process, warm, with no HTTP. Queries come on stdin, and times go to stdout.

Its embedder is replaced by Ibid's model, which has half the layers of its own, so that both embed alike. Page vectors
are random, which changes the order of its results and not their cost.
"""
import asyncio
import json
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import onnxruntime
from synthadoc.config import SearchConfig
from synthadoc.storage.search import HybridSearch, VectorStore
from synthadoc.storage.wiki import WikiStorage
from tokenizers import Tokenizer

wiki, weights, vocabulary = sys.argv[1:]
queries = json.load(sys.stdin)
session = onnxruntime.InferenceSession(weights)
tokenizer = Tokenizer.from_file(vocabulary)
tokenizer.no_padding()


def embed(text):
    ids = np.array([tokenizer.encode(text).ids], dtype=np.int64)
    inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    return session.run(None, inputs)[0][0].mean(0).tolist()


async def times(index, hybrid):
    search = HybridSearch(WikiStorage(Path(wiki)), index, SearchConfig(vector=hybrid))
    if hybrid:
        search._embed_text = embed
        search._vector_store = VectorStore(index)
        await search._vector_store.init()
        for page in Path(wiki).glob("*.md"):
            await search._vector_store.upsert(page.stem, np.random.randn(384).tolist())
    assert await search.hybrid_search(["cells"])
    taken = []
    for query in queries:
        start = time.perf_counter()
        await search.hybrid_search(query.split())
        taken.append((time.perf_counter() - start) * 1000)
    return taken


with tempfile.TemporaryDirectory() as scratch:
    index = Path(scratch, "vectors.db")
    print(json.dumps({mode: asyncio.run(times(index, mode == "hybrid")) for mode in ("keyword", "hybrid")}))
