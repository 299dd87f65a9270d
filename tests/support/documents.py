"""Small Word files, PDFs and pictures of pages, made without an office program."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from matplotlib import font_manager
from PIL import Image, ImageDraw, ImageFont

_NAMES = 'xmlns:w="urn:w" xmlns:m="urn:m" xmlns:r="urn:r" xmlns:a="urn:a"'


def run(text, settings=""):
    return f"<w:r><w:rPr>{settings}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(*content, numbered=None, style=""):
    """`numbered` is a list's id and a depth."""
    listed = numbered and f'<w:numPr><w:ilvl w:val="{numbered[1]}"/><w:numId w:val="{numbered[0]}"/></w:numPr>'
    inside = "".join(piece if piece.startswith("<") else run(piece) for piece in content)
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{listed or ""}</w:pPr>{inside}</w:p>'


def table(*rows):
    cells = (
        "".join(f"<w:tc>{cell if cell.startswith('<') else paragraph(cell)}</w:tc>" for cell in row) for row in rows
    )
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def write_docx(path, *body, picture=b""):
    """List 1 counts `1.` over `a)`, and list 2 is the same, started again. The style `Item` is in list 1."""
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{form}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for depth, (form, text) in enumerate([("decimal", "%1."), ("lowerLetter", "%2)")])
    )
    kind, again = (
        '<w:abstractNumId w:val="0"/>',
        '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>',
    )
    parts = {
        "document": f"<w:body>{''.join(body)}</w:body>",
        "numbering": f'<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>'
        f'<w:num w:numId="1">{kind}</w:num><w:num w:numId="2">{kind}{again}</w:num>',
        "styles": '<w:style w:styleId="H"><w:name w:val="heading 1"/></w:style>'
        '<w:style w:styleId="Item"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>',
    }

    def links(**targets):
        listed = (f'<Relationship Id="{kind}" Type="x/{kind}" Target="{target}"/>' for kind, target in targets.items())
        return f"<Relationships>{''.join(listed)}</Relationships>"

    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        archive.writestr("_rels/.rels", links(officeDocument="word/document.xml"))
        archive.writestr(
            "word/_rels/document.xml.rels", links(numbering="numbering.xml", styles="styles.xml", image="a.png")
        )
        archive.writestr("word/a.png", picture)
        for name, content in parts.items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {_NAMES}>{content}</w:{name}>")
    return path


def words(x, y, text, size=12):
    """On a page of 600 by 800 points, from its top left."""
    return f"BT /F {size} Tf {x} {800 - y} Td <{text.encode('cp1252').hex()}> Tj ET"


def line(*points):
    return " ".join(f"{x} {800 - y} {'l' if n else 'm'}" for n, (x, y) in enumerate(points)) + " S"


def write_pdf(path, *pages, trailer=""):
    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>>>>>"
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for content in map("\n".join, pages):
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources{font}/Contents {len(objects) + 2} 0 R>>"
        )
        objects.append(f"<</Length {len(content)}>>\nstream\n{content}\nendstream")
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    path.write_text(f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{trailer}>>\n%%EOF")
    return path


def printed(*lines, ground="white", ink="black"):
    """A picture of lines of print, in which a tab goes to the next column."""
    image = Image.new("RGB", (820, 50 * len(lines) + 60), ground)
    font = ImageFont.truetype(font_manager.findfont("DejaVu Sans"), 22)
    for row, text in enumerate(lines):
        for column, cell in enumerate(text.split("\t")):
            ImageDraw.Draw(image).text((40 + 200 * column, 40 + 50 * row), cell, ink, font)
    return image


def png(image):
    image.save(file := BytesIO(), "PNG")
    return file.getvalue()
