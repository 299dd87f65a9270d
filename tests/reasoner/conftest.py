import pytest
from support.tiny_llama import save_llama


@pytest.fixture(autouse=True)
def _reasoner_allowed(monkeypatch):
    monkeypatch.delenv("UNIMATH_QUICK")


@pytest.fixture(scope="session")
def llama(tmp_path_factory):
    return save_llama(tmp_path_factory.mktemp("llama"))
