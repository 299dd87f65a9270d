"""Opens a Word file's XML parts, within limits."""

import posixpath
from pathlib import Path
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from ...processing.errors import InputError
from ...processing.limits import check_size
from ..limits import MAX_DOCUMENT_BYTES, MAX_UNPACKED_BYTES, MAX_XML_ELEMENTS


def value(element: Element | None, path: str, attribute: str = "val") -> str | None:
    found = None if element is None else element.find(path)
    return None if found is None else found.get(attribute, "")


def is_on(element: Element | None, path: str) -> bool:
    return value(element, path) not in (None, "0", "false", "off")


class Package:
    def __init__(self, archive: ZipFile, path: Path) -> None:
        self.archive, self.name = archive, path.name
        check_size(
            self.name, sum(part.file_size for part in archive.infolist()), 2 * MAX_DOCUMENT_BYTES, "bytes unpacked"
        )
        self.main = next((name for kind, name in self._links("").values() if kind == "officeDocument"), "")
        self.links = self._links(self.main)

    def xml(self, name: str) -> Element:
        """Names lose their namespaces, which differ between Word's two standards."""
        check_size(self.name, self.archive.getinfo(name).file_size, MAX_UNPACKED_BYTES, "bytes of text unpacked")
        content = self.archive.read(name)
        check_size(self.name, content.count(b"<"), MAX_XML_ELEMENTS, "pieces of text and formatting")
        if b"<!DOCTYPE" in content:
            raise InputError(f"{self.name} is not as Word saves a file. Open it and save it again.")
        root = fromstring(content)
        for element in root.iter():
            element.tag = element.tag.rpartition("}")[2]
            element.attrib = {key.rpartition("}")[2]: text for key, text in element.attrib.items()}
        return root

    def _links(self, part: str) -> dict[str, tuple[str, str]]:
        """Each link's kind and part. Links to other files are never followed."""
        folder, name = posixpath.split(part)
        listing, names = posixpath.join(folder, "_rels", f"{name}.rels"), set(self.archive.namelist())
        links = {}
        for link in self.xml(listing) if listing in names else ():
            target = posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
            if target in names:
                links[link.get("Id", "")] = (posixpath.basename(link.get("Type", "")), target)
        return links

    def part(self, kind: str) -> Element:
        name = next((name for found, name in self.links.values() if found == kind), None)
        return self.xml(name) if name else Element(kind)
