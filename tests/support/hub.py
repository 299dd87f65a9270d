"""A stand-in for the Hugging Face Hub: just enough of its API for the real client to upload and download."""

import base64
import hashlib
import json
import re
from collections import defaultdict
from http.server import BaseHTTPRequestHandler
from typing import ClassVar
from urllib.parse import unquote, urlparse

_COMMIT = "a" * 40


class Hub(BaseHTTPRequestHandler):
    repositories: ClassVar = defaultdict(dict)

    def log_message(self, *arguments):
        pass

    def reply(self, body, status=200, **headers):
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(body), "X-Repo-Commit": _COMMIT, **headers}.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def do_POST(self):
        body, path = self.rfile.read(int(self.headers["Content-Length"])), urlparse(self.path).path
        address = f"http://{self.headers['Host']}"
        if path == "/api/repos/create":
            request = json.loads(body)
            return self.reply({"url": f"{address}/{request['organization']}/{request['name']}"})
        if path == "/api/validate-yaml":
            return self.reply({})
        name, action = re.fullmatch(r"/api/models/([^/]+/[^/]+)/(\w+)/main", path).groups()
        if action == "preupload":
            return self.reply(
                {
                    "files": [
                        {"path": f["path"], "uploadMode": "regular", "shouldIgnore": False}
                        for f in json.loads(body)["files"]
                    ]
                }
            )
        for line in map(json.loads, body.splitlines()):
            if line["key"] == "file":
                self.repositories[name][line["value"]["path"]] = base64.b64decode(line["value"]["content"])
        return self.reply({"commitUrl": f"{address}/{name}/commit/{_COMMIT}", "commitOid": _COMMIT})

    def do_GET(self):
        path = unquote(urlparse(self.path).path)
        if match := re.fullmatch(r"/([^/]+/[^/]+)/resolve/[^/]+/(.+)", path):
            content = self.repositories[match[1]].get(match[2])
            if content is not None:
                return self.reply(content, ETag=hashlib.sha1(content).hexdigest())
        elif match := re.fullmatch(r"/api/models/([^/]+/[^/]+)/tree/[^/]+", path):
            return self.reply(
                [
                    {"type": "file", "path": n, "size": len(c), "oid": hashlib.sha1(c).hexdigest()}
                    for n, c in self.repositories[match[1]].items()
                ]
            )
        elif match := re.fullmatch(r"/api/models/([^/]+/[^/]+)(/revision/.+)?", path):
            return self.reply(
                {"id": match[1], "sha": _COMMIT, "siblings": [{"rfilename": n} for n in self.repositories[match[1]]]}
            )
        return self.reply({"error": "Entry not found"}, 404, X_Error_Code="EntryNotFound")

    do_HEAD = do_GET
