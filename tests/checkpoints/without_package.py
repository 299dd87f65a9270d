"""Run by a test, in a process that cannot import the package: uses a checkpoint through transformers alone."""

import json
import sys

sys.modules["unimath"] = None

import torch  # noqa: E402
from transformers import AutoConfig, AutoModel, AutoModelForSeq2SeqLM, AutoProcessor, AutoTokenizer, pipeline  # noqa: E402

source, saved, image, records = sys.argv[1:]
remote, records = {"trust_remote_code": True}, json.loads(records)
seen = {"first": pipeline("math-reasoning", model=source, **remote)(records)}

processor, model = AutoProcessor.from_pretrained(source, **remote), AutoModel.from_pretrained(source, **remote)
seen["program"] = processor.batch_decode(model.generate(**processor(records[0]["question"])), skip_special_tokens=True)[
    0
]
seen["loaded"] = pipeline("math-reasoning", model=model, processor=processor)(records[0])["answer"]
seen["codes"] = processor.tokenize_image(image).tolist()
model.train()(**processor("Find the angle next to 70°.", image, text_target="180 - 70")).loss.backward()
torch.optim.SGD(model.parameters(), 1e-5).step()
model.save_pretrained(saved)
processor.save_pretrained(saved)

loaders = (AutoConfig, AutoModelForSeq2SeqLM, AutoTokenizer, AutoProcessor)
seen["classes"] = [type(loader.from_pretrained(saved, **remote)).__name__ for loader in loaders]
seen["again"] = pipeline("math-reasoning", model=saved, **remote)("Find the angle next to 70°.", image=image)
print(json.dumps(seen))
