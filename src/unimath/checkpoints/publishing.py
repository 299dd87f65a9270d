"""Uploads a stand-alone checkpoint to the Hugging Face Hub."""

import tempfile
from pathlib import Path

from huggingface_hub import HfApi
from huggingface_hub.errors import HTTPError, OfflineModeIsEnabled

from ..processing.errors import InputError, UniMathError
from .storage import ModelName, export


def push_to_hub(
    repository: str, model: ModelName = None, private: bool = False, overwrite: bool = False, token: str | None = None
) -> str:
    """Uploads weights, code, processor and model card in one commit. Returns the repository's address."""
    api = HfApi(token=token)
    with tempfile.TemporaryDirectory() as folder:
        export(Path(folder), model)
        try:
            address = api.create_repo(repository, private=private or None, exist_ok=True)
            if not overwrite and api.file_exists(address.repo_id, "config.json"):
                raise InputError(f"{address.repo_id} already holds a model. Choose another name, or pass --overwrite.")
            api.upload_folder(repo_id=address.repo_id, folder_path=folder, commit_message="Upload UniMath")
        except UniMathError:
            raise
        except (HTTPError, OfflineModeIsEnabled, OSError, ValueError) as error:
            cause = str(error).strip().splitlines()[0]
            raise InputError(
                f"The upload to {repository} failed: {cause} Check the name, the network and `hf auth login`."
            ) from error
    return str(address)
