"""Small files of each format, and ways to look at what was read."""

import io
import json
import zipfile

import docx
import openpyxl


def claims(reading, *fields):
    [document] = reading.documents
    rows = [tuple(getattr(claim, field) for field in fields) for claim in document.claims]
    return [row[0] for row in rows] if len(fields) == 1 else rows


def objects(reading):
    [document] = reading.documents
    return {item.key: item for item in document.objects}


def skipped(reading):
    return {row.row: row.reason for row in reading.skipped_rows}


def json_lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


def word(fill):
    fill(document := docx.Document())
    document.save(out := io.BytesIO())
    return out.getvalue()


def pdf(*pages, page_keys="", font="/Subtype/Type1/BaseFont/Courier"):
    """Each page is a list of (x, y, text), (x, y, text, size) or raw operators, or None for a scan.

    Raw operators may use the given font, as /G.
    """
    parts = ["<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"]
    for page in pages:
        stream = "612 0 0 792 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI"
        if page is not None:
            stream = "\n".join(each if isinstance(each, str) else _shown(*each) for each in page)
        parts.append(f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream")
        parts.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R/G<</Type/Font{font}>>>>>>"
            f"{page_keys}/Contents {len(parts)} 0 R>>"
        )
    kids = " ".join(f"{number} 0 R" for number in range(5, len(parts) + 1, 2))
    parts[1] = f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"
    body = "".join(f"{number} 0 obj\n{part}\nendobj\n" for number, part in enumerate(parts, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF\n".encode()


def _shown(x, y, text, size=10):
    """What stands between two carets is small and raised."""
    styles = (f"/F {size} Tf 0 Ts", f"/F {size * 0.6} Tf {size * 0.35} Ts")
    parts = (f"{styles[at % 2]} ({part}) Tj" for at, part in enumerate(text.split("^")) if part)
    return f"BT {x} {y} Td {' '.join(parts)} ET"


def column(x, *lines, top=600, size=10):
    return [(x, top - 1.2 * size * number, line, size) for number, line in enumerate(lines)]


def zipped(parts):
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return out.getvalue()


def _relationships(**targets):
    items = (
        f'<Relationship Id="{id}" Type="http://purl.oclc.org/ooxml/officeDocument/relationships/{kind}" Target="{to}"/>'
        for id, (kind, to) in targets.items()
    )
    return f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{"".join(items)}</Relationships>'


def strict_word(body, notes="", styles=""):
    """Return the parts of a Word file in Strict Open XML."""
    space = 'xmlns:w="http://purl.oclc.org/ooxml/wordprocessingml/main"'
    return {
        "_rels/.rels": _relationships(a=("officeDocument", "/word/document.xml")),
        "word/_rels/document.xml.rels": _relationships(
            a=("footnotes", "notes.xml"), b=("styles", "styles.xml")
        ),
        "word/document.xml": f"<w:document {space}><w:body>{body}</w:body></w:document>",
        "word/notes.xml": f"<w:footnotes {space}>{notes}</w:footnotes>",
        "word/styles.xml": f"<w:styles {space}>{styles}</w:styles>",
    }


def shape(*paragraphs, role=None):
    placeholder = "" if role is None else f'<p:ph type="{role}"/>'
    runs = (each if each.startswith("<") else f"<a:r><a:t>{each}</a:t></a:r>" for each in paragraphs)
    body = "".join(f"<a:p>{each}</a:p>" for each in runs)
    return f"<p:sp><p:nvSpPr><p:cNvPr/><p:nvPr>{placeholder}</p:nvPr></p:nvSpPr><p:txBody>{body}</p:txBody></p:sp>"


def deck(*slides, notes=None, hidden=()):
    """Return the parts of a deck. Its files are numbered against the order of its slides."""
    spaces = " ".join(
        f'xmlns:{prefix}="http://schemas.openxmlformats.org/{name}"'
        for prefix, name in (
            ("p", "presentationml/2006/main"),
            ("a", "drawingml/2006/main"),
            ("r", "officeDocument/2006/relationships"),
        )
    )
    files = {number: f"s{len(slides) - number}.xml" for number in range(1, len(slides) + 1)}
    listed = "".join(f'<p:sldId id="{255 + number}" r:id="r{number}"/>' for number in files)
    parts = {
        "_rels/.rels": _relationships(a=("officeDocument", "ppt/deck.xml")),
        "ppt/deck.xml": f"<p:presentation {spaces}><p:sldIdLst>{listed}</p:sldIdLst></p:presentation>",
        "ppt/_rels/deck.xml.rels": _relationships(
            **{f"r{n}": ("slide", f"slides/{file}") for n, file in files.items()}
        ),
    }
    for (number, file), shapes in zip(files.items(), slides, strict=True):
        parts[f"ppt/slides/{file}"] = (
            f'<p:sld {spaces} show="{int(number not in hidden)}"><p:cSld>{shapes}</p:cSld></p:sld>'
        )
        if number in (notes or {}):
            parts[f"ppt/slides/_rels/{file}.rels"] = _relationships(a=("notesSlide", f"../notes/{file}"))
            parts[f"ppt/notes/{file}"] = f"<p:notes {spaces}>{notes[number]}</p:notes>"
    return parts


MAIL = """From: =?utf-8?q?=C5=BBaneta?= <z@example.org>
To: desk@example.org
Date: Mon, 4 Mar 2024 23:30:00 -0500
Subject: =?iso-8859-2?q?=AFegluga?=
 on the river
MIME-Version: 1.0
Content-Type: multipart/mixed; boundary=outer

--outer
Content-Type: multipart/alternative; boundary=inner

--inner
Content-Type: text/plain; charset=iso-8859-2
Content-Transfer-Encoding: quoted-printable

Low water cut barge traffic to =A3=F3d=BC by a th=
ird.
--inner
Content-Type: text/html

<p>Low water cut barge traffic by a third.</p>
--inner--
--outer
Content-Type: application/pdf
Content-Disposition: attachment; filename="levels.pdf"
Content-Transfer-Encoding: base64

JVBERi0=
--outer--
"""

MAILBOX = """From a@example.org Mon Mar  4 10:00:00 2024
Date: Mon, 4 Mar 2024 10:00:00 +0000
Subject: One

Frost cut the harvest.

From what we hear, it was bad.
>From now on it is over.

From b@example.org Tue Mar  5 10:00:00 2024
Subject: Empty

From b@example.org Wed Mar  6 10:00:00 2024
Date: Wed, 6 Mar 2024 10:00:00 +0000
Content-Type: text/html; charset=utf-8

<div>Tolls raised<br>prices.</div><style>p {}</style>
"""

RIS = """Provider: a library

TY  - JOUR
AU  - Żak, A.
AU  - Lee, B.
T1  - Cold springs
PY  - 2021
DA  - 2021/05/17/
AB  - Late frosts cut the harvest
      of apples in Łódź.
DO  - 10.1000/1
ER  -

TY  - BOOK
TI  - No abstract
ER  -
TY  - JOUR
DA  - MAR
Y1  - 2019///
N2  - Tolls raised prices.
"""

LINKS = """source,target,relation,sign,strength,confidence,date,quote
Żegluga,ceny żywności,supplies,+,0.5,90%,14/03/2024,"Ships, they said, matter"
susza,Żegluga,,-,0.25,0.5,05/04/2024,
"""

GRAPHML = """<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="l" for="node" attr.name="label"/><key id="t" for="node" attr.name="type"><default>town</default></key>
<key id="w" for="edge" attr.name="weight"/>
<graph edgedefault="undirected">
<node id="1"><data key="l">Springfield</data></node>
<node id="2"><data key="l">Springfield</data></node>
<node id="3"><data key="l">Łódź</data><data key="t">city</data></node>
<edge source="1" target="2"><data key="w">4</data></edge>
<edge source="2" target="3" directed="true"><data key="w">1</data></edge>
</graph></graphml>
"""

GEXF = """<gexf xmlns="http://gexf.net/1.3" version="1.3"><graph defaultedgetype="directed" timeformat="date">
<attributes class="node"><attribute id="0" title="region" type="string"/></attributes>
<nodes><node id="a" label="Oil"><attvalues><attvalue for="0" value="gulf"/></attvalues></node>
<node id="b" label="Jobs"/><node id="c"/></nodes>
<edges><edge source="a" target="b" weight="4" start="2020-01-31" kind="supplies"/>
<edge source="b" target="c" type="mutual"/></edges></graph></gexf>
"""

VENSIM = r"""{UTF-8}
Herd= INTEG (Births-Deaths, 5) ~ ~ |
\\\---/// Sketch information - do not modify anything except names
*View 1
10,1,Herd,248,267,40,20,3,3,0,0,0,0,0,0
12,2,48,321,233,10,8,0,3,0,0,-1,0,0,0
1,3,5,2,4,0,0,22,0,0,0,-1--1--1,,1|(355,268)|
1,4,5,1,100,0,0,22,0,0,0,-1--1--1,,1|(306,268)|
11,5,268,331,268,6,8,34,3,0,0,1,0,0,0
10,6,Deaths,331,284,32,8,40,3,0,0,-1,0,0,0
10,7,"Life, in years",263,200,47,8,8,3,0,0,0,0,0,0
1,8,7,5,1,0,45,0,0,64,0,-1--1--1,,1|(308,228)|
\\\---/// Sketch information - do not modify anything except names
*View 2
10,1,herd,248,267,40,20,8,2,0,0,0,0,0,0
10,2,Grazing,248,267,40,20,8,3,0,0,0,0,0,0
10,3,Time,248,267,40,20,8,2,0,0,0,0,0,0
1,4,1,2,1,0,43,0,0,64,0,-1--1--1,,1|(308,228)|
1,5,3,2,1,0,0,0,0,64,0,-1--1--1,,1|(308,228)|
///---\\\
10,9,a setting
"""

KUMU = json.dumps(
    {
        "elements": [{"_id": f"e{n}", "attributes": {"label": label}} for n, label in enumerate("ABB")],
        "connections": [
            {"from": "e0", "to": "e1", "attributes": {"connection type": "--"}},
            {"from": "e1", "to": "e2", "direction": "undirected", "attributes": {"connection type": "+-"}},
        ],
    }
)

FOLLOWTHEMONEY = json_lines(
    {
        "id": "p",
        "schema": "Payment",
        "properties": {"payer": ["a"], "beneficiary": ["b"], "amountEur": ["50"]},
    },
    {"id": "a", "schema": "Company", "properties": {"name": ["Acme", "Acme AG"], "country": ["de"]}},
    {"id": "b", "schema": "Person", "properties": {"name": ["Ann"]}},
    {"id": "c", "schema": "Address", "properties": {"full": ["1 High St"]}},
    {
        "id": "q",
        "schema": "Payment",
        "properties": {"payer": ["a"], "beneficiary": ["b"], "amountEur": ["200"]},
    },
    {"id": "o", "schema": "Ownership", "properties": {"owner": ["b"], "asset": ["a"], "percentage": ["60"]}},
    {"id": "x", "schema": "Payment", "properties": {"payer": ["a"]}},
)

MARKDOWN = """---
title: Żegluga
date: 2024-03-14
Access: [finance]
reliability: 50%
language: Polish
desk: {name: north, since: 2020-01-31}
---
# Shipping

Oil **drives** jobs.
"""

MATRIX = ",Frost,Fruit,Exports\nFrost,0,-0.7,0\nFruit,0,0,0.4\nExports,0,0.1,0\n"

TEXTS = """Name,Date,Text,Access
Grower 1,14/03/2024,"Frost cut the harvest, badly.",
Grower 2,05/04/2024,Tolls raised prices.,finance|board
"""

ACLED = """event_id_cnty,event_date,year,event_type,sub_event_type,actor1,actor2,interaction,latitude,source,notes,timestamp
RUR1,09 July 2023,2023,Battles,Armed clash,Army of Ruritania,Hill Militia,13,-4.5,Gazette,They fought at the pass.,1700000000
RUR2,10 July 2023,2023,Protests,Peaceful protest,Farmers,,60,-4.1,Gazette,They marched.,1700000000
"""


def gdelt(width):
    def row(actor, code, goldstein):
        cells = {
            0: "1",
            1: "20230709",
            2: "202307",
            3: "2023",
            6: actor,
            16: "FARMER",
            26: code,
            30: goldstein,
        }
        cells |= {36: "Strelsau, Strelsau, Ruritania", width - 1: "https://example.org/a"}
        return "\t".join(cells.get(at, "") for at in range(width)) + "\n"

    return row("RURITANIA", "073", "7.4") + row("POLICE", "010", "0.0")


MENTAL_MODELER = json.dumps(
    {
        "info": {"name": "Orchard"},
        "concepts": [
            {
                "id": "a",
                "name": "Frost",
                "relationships": [
                    {"id": "b", "name": "Old name", "influence": "-0.67", "notes": "Late frosts do it"}
                ],
            },
            {"id": "b", "name": "Fruit", "relationships": [{"id": "c", "influence": 1, "confidence": "-3"}]},
            {"id": "c", "name": "Exports", "relationships": [{"id": "a", "influence": 0}]},
        ],
    }
)

MENTAL_MODELER_XML = """<?xml version="1.0"?><mentalModeler><concepts>
<concept><id>a</id><name><![CDATA[Frost]]></name><relationships>
<relationship><id>b</id><influence>M-</influence><notes>Late frosts do it</notes></relationship></relationships></concept>
<concept><id>b</id><name>Fruit</name><relationships>
<relationship><id>c</id><influence>H+</influence></relationship></relationships></concept>
<concept><id>c</id><name>Exports</name><relationships>
<relationship><id>a</id><influence>undefined</influence></relationship></relationships></concept>
</concepts><scenarios><scenario><concepts><concept><id>z</id><name>Gone</name></concept></concepts></scenario></scenarios>
</mentalModeler>
"""

XMILE = r"""<xmile xmlns="http://docs.oasis-open.org/xmile/ns/XMILE/v1.0"><isee:prefs/>
<model><variables>
<stock name="Herd"><eqn>5</eqn><inflow>calving</inflow><outflow>losses</outflow></stock>
<flow name="calving"/><flow name="losses"/><aux name="Winter\nfeed"/>
<module name="wolves"><connect to="prey" from=".Herd"/></module>
</variables><views><view><style><connector color="red"/></style>
<connector uid="1" polarity="-"><from>winter_feed</from><to>losses</to></connector>
<connector uid="2" polarity="+"><from><alias uid="3"/></from><to>calving</to></connector>
<alias uid="3"><of>Herd</of></alias>
<connector uid="4"><from>Herd</from><to>wolves</to></connector>
</view></views></model>
<model name="wolves"><variables><aux name="prey"/>
<flow name="losses"><eqn>MAX(0, 9 - prey) {losses}</eqn></flow></variables></model>
</xmile>
"""
