"""Uploads a stand-alone checkpoint to the Hugging Face Hub."""

import tempfile
from pathlib import Path

from huggingface_hub import HfApi
from huggingface_hub.errors import HTTPError, OfflineModeIsEnabled

from ..modeling_unimath.pretrained import PublicRepositoryError, open_repository
from ..processing.errors import InputError, UniMathError
from .identity import ModelName
from .storage import RUN_FILE, export, read_terms


def push_to_hub(
    repository: str,
    model: ModelName = None,
    private: bool | None = None,
    overwrite: bool = False,
    token: str | None = None,
) -> str:
    """Uploads weights, code, processor and model card in one commit. Returns the repository's address.

    A model that may have learned the user's own data goes to a private repository, unless `private` is False.
    """
    api = HfApi(token=token)
    with tempfile.TemporaryDirectory() as folder:
        export(Path(folder), model)
        try:
            address = open_repository(api, repository, private, read_terms(folder))
            if not overwrite and api.file_exists(address.repo_id, "config.json"):
                raise InputError(f"{address.repo_id} already holds a model. Choose another name, or pass --overwrite.")
            api.upload_folder(
                repo_id=address.repo_id, folder_path=folder, commit_message="Upload UniMath", delete_patterns=RUN_FILE
            )
        except UniMathError:
            raise
        except PublicRepositoryError as error:
            raise InputError(str(error)) from error
        except (HTTPError, OfflineModeIsEnabled, OSError, ValueError) as error:
            cause = str(error).strip().splitlines()[0]
            raise InputError(
                f"The upload to {repository} failed: {cause} Check the name, the network and `hf auth login`."
            ) from error
    return str(address)
