from itertools import chain
from pathlib import Path

from setuptools import find_packages, setup

# Hub code sits at the top of the repository, but installs inside the `unimath` package.
HUB_CODE = ["modeling_unimath", "tokenization", "processing"]
FEATURES = {
    "app": ["fastapi>=0.133", "python-multipart>=0.0.22", "starlette>=1.0.1", "uvicorn>=0.30"],
    "teacher": ["openai>=2"],
}

setup(
    name="unimath-reasoner",
    version="0.2.0",
    description="One small model that solves word, table, geometry and headline-number problems and shows its steps",
    long_description=Path("README.md").read_text(encoding="utf-8"),
    long_description_content_type="text/markdown",
    license="Apache-2.0",
    python_requires=">=3.11",
    packages=[*find_packages("src"), *(f"unimath.{name}" for name in HUB_CODE)],
    package_dir={
        "unimath": "src/unimath",
        "unimath_cli": "src/unimath_cli",
        **{f"unimath.{name}": name for name in HUB_CODE},
    },
    package_data={
        "unimath": ["py.typed", "**/*.yaml", "**/*.txt", "tasks/*.json", "weights/*", "app/static/*", "**/*.jinja"]
    },
    install_requires=[
        "accelerate>=1.10",
        "datasets>=4.3",
        "filelock>=4.7",
        "huggingface_hub>=2.4",
        "jinja2>=3.1.6",
        "matplotlib>=3.8",
        "numpy>=1.26",
        "onnx>=1.18",
        "onnxruntime>=1.23",
        "opencv-python-headless>=4.9",
        "openpyxl>=3.1",
        "peft>=0.18",
        "pillow>=10.3",
        "psutil>=5.9",
        "pyarrow>=21",
        "pydantic>=2.7",
        "pypdfium2>=5",
        "pyyaml>=6",
        "rapidocr>=3.10,<3.11",  # its recogniser is opened by file name
        "safetensors>=0.5",
        "sympy>=1.13.3",
        "tokenizers>=0.22",
        "torch>=2.13",
        "tqdm>=4.66",
        "transformers>=5.27,<6",
        "wrapt>=1.16",
        "xxhash>=3.4",
    ],
    extras_require={
        **FEATURES,
        "test": [*chain(*FEATURES.values()), "httpx", "hypothesis", "playwright", "pytest", "transformers[serving]"],
        "dev": ["build", "ctranslate2>=4.9.1", "mypy", "python-docx", "ruff", "types-PyYAML"],
    },
    entry_points={"console_scripts": ["unimath=unimath_cli.main:main"]},
)
