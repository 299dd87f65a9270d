"""Reads what a chat model wrote: its thinking is left out, and its Markdown and LaTeX become plain text."""

import re
from dataclasses import dataclass

from ...processing.answer_reading import ANSWER_LEAD, final_answer
from ...processing.input_articles import split_sentences

_BOXED = re.compile(r"\\boxed\{([^{}]*)\}")
_LEAD = re.compile(r"(?im)\bthe (?:\w+ )?answer is\b:?|\banswer ?:|^(?:final )?answer$")
# Applied in order. Emphasis needs a gap before it, so that `2*3*4` and a headline's `____` stay as they are.
_MARKUP = (
    (r"(?m)^ *(?:```.*|#{1,6} +|> +|-{3,} *$)", ""),
    (r"\{,\}", ","),
    (r"\\(?:text|textbf|mathbf|mathrm)\{([^{}]*)\}", r"\1"),
    (r"(?<=\d)(?=\\[dt]?frac)", " "),
    (r"\\[dt]?frac\{(-?[\w.,]+)\}\{([\w.,]+)\}", r"\1/\2"),
    (r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", r"(\1)/(\2)"),
    (r"\\(?:times|cdot)\b", "×"),
    (r"\\div\b", "÷"),
    (r"\$\$|\\[][()]|`", ""),
    (r"(?<![\\\w])\$(?=\S)((?:\\\$|[^$\n]){1,200}?)(?<![\s\\])\$(?![\d_])", r"\1"),
    (r"\\([$%])", r"\1"),
    (r"(?<![\w*)\]])(\*{1,3}|_{1,3})(?![\s*_])(.{1,500}?)(?<![\s*_])\1(?![\d*_])", r"\2"),
)


@dataclass(frozen=True)
class Reply:
    """`is_cut` says that the server stopped the model before it had finished."""

    content: str
    is_cut: bool = False

    @property
    def text(self) -> str:
        # A chat template may itself open the block, and a cut reply may never close it.
        text = re.split(r"<think(?:ing)?>", re.split(r"</think(?:ing)?>", self.content)[-1])[0]
        for markup, plain in _MARKUP:
            text = re.sub(markup, plain, text)
        boxed, text = _BOXED.findall(text), _BOXED.sub(r"\1", text).strip()
        return f"{text}\n{ANSWER_LEAD} {boxed[-1]}." if boxed and not _LEAD.search(text) else text

    @property
    def answer(self) -> str | None:
        """The last answer that it states, or else its whole text. A cut reply has none."""
        *before, rest = _LEAD.split(self.text)
        if self.is_cut or not rest.strip():
            return None
        return final_answer(f"{ANSWER_LEAD} {split_sentences(rest.strip().splitlines()[0])[0]}") if before else rest
