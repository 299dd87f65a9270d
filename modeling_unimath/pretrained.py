"""Loading, saving and uploading a model, so that its processor and its terms stay with it."""

import json
import os
import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import HfApi, ModelCard, ModelCardData
from transformers import AutoProcessor, PreTrainedModel, ProcessorMixin
from transformers.utils import cached_file, resolve_revision

from .terms import OWN_DATA, RUN_FILE, Terms, terms_of_run

_HUB_OPTIONS = ("cache_dir", "local_files_only", "token")


class PublicRepositoryError(ValueError):
    """An upload that should stay private would be seen by everyone."""


def open_repository(api: HfApi, name: str, private: bool | None, terms: Terms) -> Any:
    """Creates a repository, or checks the one that exists: the Hub ignores `private` for it. Returns its address."""
    hidden = terms.private if private is None else private
    address = api.create_repo(name, private=True if hidden else private, exist_ok=True)
    if hidden and api.repo_info(address.repo_id).private is False:
        reason = "" if private else ", and this model may have learned your own data"
        remedy = "" if private else " To publish it, pass --public (in Python, private=False)."
        refusal = f"{address.repo_id} is public{reason}. Nothing was uploaded."
        raise PublicRepositoryError(f"{refusal} Make it private, or choose another name.{remedy}")
    return address


class UniMathPreTrainedModel(PreTrainedModel):
    has_trained = False
    # Set when the weights come from no single checkpoint, as with an adapter.
    own_processor: ProcessorMixin | None = None
    # The arguments that fetch other files of the checkpoint, at the commit that the weights came from.
    _source: dict[str, Any] | None = None
    _has_own_card = False

    @property
    def terms(self) -> Terms:
        """Training outside a recipe is on data that we know nothing of."""
        stored = Terms(**self.config.terms or {})
        return stored & OWN_DATA if self.has_trained else stored

    def set_terms(self, terms: Terms) -> None:
        """States the terms of the weights as they are now."""
        self._has_own_card &= not self.has_trained and terms == self.terms
        self.config.terms, self.has_trained = asdict(terms), False

    @property
    def device(self) -> torch.device:
        """Where inputs go. An offloaded weight is on no device until its module is called."""
        device = super().device
        if device.type != "meta" or not hasattr(self, "hf_device_map"):
            return device
        return torch.device(next((at for at in self.hf_device_map.values() if at not in ("cpu", "disk")), "cpu"))

    @classmethod
    def from_pretrained(cls, pretrained_model_name_or_path: Any, *args: Any, **kwargs: Any) -> Any:
        name, options = pretrained_model_name_or_path, {key: kwargs[key] for key in _HUB_OPTIONS if key in kwargs}
        revision = kwargs["revision"] = resolve_revision(name, kwargs.get("revision"), **options)
        loaded = super().from_pretrained(name, *args, **kwargs)
        model = loaded[0] if isinstance(loaded, tuple) else loaded
        if hasattr(model, "hf_device_map"):  # a pipeline takes the first entry for its device
            model.hf_device_map = dict(sorted(model.hf_device_map.items(), key=lambda entry: entry[1] == "disk"))
        if name is not None:
            commit = getattr(revision, "resolved", revision)
            model._source = options | {"revision": commit, "subfolder": kwargs.get("subfolder", "")}
            # A card from before terms were stored can name the wrong licence, and the user's files.
            model._has_own_card = model.config.terms is not None
            if model.config.terms is None and (run := model._source_file(RUN_FILE)):
                model.set_terms(terms_of_run(json.loads(Path(run).read_bytes())))
        return loaded

    def _source_file(self, name: str) -> str | None:
        if self._source is None:
            return None
        optional = {"_raise_exceptions_for_missing_entries": False, "_raise_exceptions_for_connection_errors": False}
        return cached_file(self.name_or_path, name, **self._source, **optional)

    def get_processor(self, name: str | os.PathLike[str] | None = None) -> Any:
        """The processor that came with the weights, or that of the checkpoint `name`."""
        # Where a checkpoint's code is already running, it is trusted. Otherwise the package provides the classes.
        remote = not type(self).__module__.startswith("unimath.")
        if name is not None:
            return AutoProcessor.from_pretrained(name, trust_remote_code=remote)
        if self.own_processor is not None:
            return self.own_processor
        if not self._source_file("processor_config.json"):
            raise ValueError("These weights came with no processor or tokenizer, and need them: pass `processor=`.")
        return AutoProcessor.from_pretrained(self.name_or_path, trust_remote_code=remote, **self._source or {})

    def save_pretrained(self, save_directory: Any, *args: Any, push_to_hub: bool = False, **kwargs: Any) -> None:
        folder = Path(save_directory)
        self.set_terms(self.terms)
        super().save_pretrained(save_directory, *args, **kwargs)
        if not kwargs.get("is_main_process", True) or int(os.environ.get("RANK", 0)):
            return
        if (folder / "config.json").is_file():
            for weights in folder.glob("model*.safetensors"):  # safetensors lets only the owner read them
                shutil.copymode(folder / "config.json", weights)
        if push_to_hub:
            options = {key: kwargs[key] for key in ("private", "token", "commit_message", "create_pr") if key in kwargs}
            self.push_to_hub(kwargs.get("repo_id", folder.name), **options)

    def _card(self, tags: Sequence[str]) -> ModelCard:
        """The checkpoint's own card while it still holds, or else one that gives the licence."""
        if self._has_own_card and not self.has_trained and (file := self._source_file("README.md")):
            card = ModelCard.load(file)
        else:
            card = ModelCard("---\nlibrary_name: transformers\n---\n\n# UniMath\n")
        stated = {"license": self.terms.licence, "tags": sorted({"unimath", *(card.data.tags or ()), *tags})}
        card.data = ModelCardData(**vars(card.data) | stated)
        return card

    def push_to_hub(
        self,
        repo_id: str,
        *,
        processor: Any = None,
        private: bool | None = None,
        token: bool | str | None = None,
        revision: str | None = None,
        max_shard_size: int | str = "50GB",
        tags: Sequence[str] | str = (),
        **commit: Any,
    ) -> Any:
        """Uploads the weights, the processor and a card in one commit, which `commit` may describe.

        Weights that may have learned a user's own data go to a private repository, unless `private` is False.
        """
        processor, api = processor or self.get_processor(), HfApi(token=token)
        tags = [*(self.model_tags or ()), *([tags] if isinstance(tags, str) else tags or ())]
        with tempfile.TemporaryDirectory() as folder:
            self._card(tags).save(Path(folder, "README.md"))
            self.save_pretrained(folder, max_shard_size=max_shard_size)
            processor.for_publishing().save_pretrained(folder)
            repo_id = open_repository(api, repo_id, private, self.terms).repo_id
            if revision is not None and not revision.startswith("refs/pr"):
                api.create_branch(repo_id, branch=revision, exist_ok=True)
            # A record that is there already is that of other weights.
            return api.upload_folder(
                repo_id=repo_id, folder_path=folder, revision=revision, delete_patterns=RUN_FILE, **commit
            )
