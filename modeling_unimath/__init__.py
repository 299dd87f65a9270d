"""Hub code: the configuration, the model and its image encoders."""

import transformers  # noqa: F401  (This registers our classes, which needs every module here, so none may have begun.)
