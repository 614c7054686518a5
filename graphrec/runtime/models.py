"""The language and embedding models, downloaded on first use."""

import shutil
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from graphrec.errors import SetupError
from graphrec.runtime.downloads import cache_folder, downloaded, require_digest, sha256
from graphrec.runtime.progress import progress

CHANNEL = "conda-forge"
LANGUAGE_PACKAGE = "spacy-model-en_core_web_sm 3.8.*"

EMBEDDING_REPOSITORY = "Xenova/all-MiniLM-L6-v2"
# Stored vectors can be compared only with vectors from the very same files.
EMBEDDING_FILES = {
    "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}

MULTILINGUAL = "paraphrase-multilingual-MiniLM-L12-v2"
MULTILINGUAL_FILES = {
    "model.safetensors": "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
    "sentencepiece.bpe.model": "cfc8146abe2a0488e9e2a0c56de7952f7c11ab059eca145a0a727afce0db2865",
}


def language_model() -> Path:
    """spaCy's small English pipeline, as a folder for `spacy.load`."""
    title = "the language model en_core_web_sm"
    return downloaded("en_core_web_sm-3.8", title, "13 MB, MIT licence", _fetch_language_model) / "pipeline"


def embedding_model() -> tuple[Path, Path]:
    """MiniLM's quantised ONNX file and its tokenizer.json."""
    title = "the embedding model all-MiniLM-L6-v2"
    fetch = partial(_fetch_from_hub, EMBEDDING_REPOSITORY, EMBEDDING_FILES)
    folder = downloaded("all-MiniLM-L6-v2", title, "24 MB, Apache-2.0 licence", fetch)
    model, tokenizer = EMBEDDING_FILES
    return folder / model, folder / tokenizer


def multilingual_model() -> tuple[Path, Path]:
    """Multilingual MiniLM's weights and its SentencePiece model."""
    title = f"the model for other languages than English, {MULTILINGUAL}"
    fetch = partial(_fetch_from_hub, f"sentence-transformers/{MULTILINGUAL}", MULTILINGUAL_FILES)
    folder = downloaded(MULTILINGUAL, title, "476 MB, Apache-2.0 licence", fetch)
    weights, vocabulary = MULTILINGUAL_FILES
    return folder / weights, folder / vocabulary


def has_multilingual_model() -> bool:
    return (cache_folder() / MULTILINGUAL).is_dir()


def _fetch_language_model(folder: Path) -> None:
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    shutil.rmtree(folder)
    folder.mkdir()
    with progress("Downloading the language model"), TemporaryDirectory(dir=folder) as scratch:
        # In a notebook, this thread already runs an event loop.
        with ThreadPoolExecutor(1) as thread:
            package = thread.submit(asyncio.run, _unpack_language_package(Path(scratch))).result()
        next(package.rglob("config.cfg")).parent.rename(folder / "pipeline")


async def _unpack_language_package(scratch: Path) -> Path:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    client = Client.default_client(timeout=600)
    gateway = Gateway(cache_dir=scratch / "index", client=client)
    records, *_ = await gateway.query([CHANNEL], ["noarch"], [LANGUAGE_PACKAGE], recursive=False)
    if not records:
        raise SetupError(f"{CHANNEL} does not list {LANGUAGE_PACKAGE}")
    record = max(records, key=lambda record: (record.version, record.build_number))
    digest, _ = await download_and_extract(client, record.url, scratch / "package")
    # py-rattler can be given the expected digest, but 0.30 accepts a wrong one.
    require_digest(record.file_name, digest.hex(), (record.sha256 or b"").hex())
    return scratch / "package"


def _fetch_from_hub(repository: str, files: Mapping[str, str], folder: Path) -> None:
    from huggingface_hub import constants, hf_hub_download

    # People set this to a huge number to mean no limit, and the client cannot connect with one past 24 days.
    constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, 86_400)
    for name, digest in files.items():
        file = folder / name
        if not (file.exists() and sha256(file) == digest):
            hf_hub_download(repository, name, local_dir=folder, force_download=file.exists(), token=False)
            require_digest(name, sha256(file), digest)
