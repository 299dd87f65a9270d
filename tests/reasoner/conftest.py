import pytest
from support.tiny_llama import save_llama

from unimath.reasoner import grammar


@pytest.fixture
def brief(monkeypatch):
    """A random model runs to every limit."""
    for name, limit in {"MAX_LINES": 1, "_MAX_LABEL": 6, "_MAX_LEXEMES": 0}.items():
        monkeypatch.setattr(grammar, name, limit)


@pytest.fixture(autouse=True)
def _reasoner_allowed(monkeypatch):
    monkeypatch.delenv("UNIMATH_QUICK")


@pytest.fixture(scope="session")
def llama(tmp_path_factory):
    return save_llama(tmp_path_factory.mktemp("llama"))
