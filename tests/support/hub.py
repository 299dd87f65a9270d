"""A stand-in for the Hugging Face Hub: just enough of its API for the real client to upload and download."""

import base64
import hashlib
import json
import re
from collections import defaultdict
from http.server import BaseHTTPRequestHandler
from typing import ClassVar
from urllib.parse import unquote, urlparse


def commit_of(files):
    return hashlib.sha1(b"".join(name.encode() + content for name, content in sorted(files.items()))).hexdigest()


class Hub(BaseHTTPRequestHandler):
    repositories: ClassVar = defaultdict(dict)
    private: ClassVar = {}
    commits: ClassVar = {}
    commit = "a" * 40

    def files(self, name, revision):
        files = self.commits.get(revision, self.repositories[name])
        self.commit = commit_of(files)
        return files

    def log_message(self, *arguments):
        pass

    def reply(self, body, status=200, **headers):
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(body), "X-Repo-Commit": self.commit, **headers}.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def do_POST(self):
        body, path = self.rfile.read(int(self.headers["Content-Length"])), urlparse(self.path).path
        address = f"http://{self.headers['Host']}"
        if path == "/api/repos/create":
            request = json.loads(body)
            name = f"{request['organization']}/{request['name']}"
            status = 409 if name in self.private else 200  # and, as on the Hub, it stays as visible as it was
            self.private.setdefault(name, request.get("visibility") == "private")
            return self.reply({"url": f"{address}/{name}"}, status)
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
            elif line["key"] == "deletedFile":
                del self.repositories[name][line["value"]["path"]]
        files = dict(self.files(name, "main"))
        self.commits[self.commit] = files
        return self.reply({"commitUrl": f"{address}/{name}/commit/{self.commit}", "commitOid": self.commit})

    def do_GET(self):
        path = unquote(urlparse(self.path).path)
        if match := re.fullmatch(r"/([^/]+/[^/]+)/resolve/([^/]+)/(.+)", path):
            content = self.files(match[1], match[2]).get(match[3])
            if content is not None:
                return self.reply(content, ETag=hashlib.sha1(content).hexdigest())
        elif match := re.fullmatch(r"/api/models/([^/]+/[^/]+)/tree/([^/]+)", path):
            return self.reply(
                [
                    {"type": "file", "path": n, "size": len(c), "oid": hashlib.sha1(c).hexdigest()}
                    for n, c in self.files(match[1], match[2]).items()
                ]
            )
        elif match := re.fullmatch(r"/api/models/([^/]+/[^/]+)(?:/revision/(.+))?", path):
            siblings = [{"rfilename": n} for n in self.files(match[1], match[2])]
            private = self.private.get(match[1], False)
            return self.reply({"id": match[1], "sha": self.commit, "private": private, "siblings": siblings})
        return self.reply({"error": "Entry not found"}, 404, X_Error_Code="EntryNotFound")

    do_HEAD = do_GET
