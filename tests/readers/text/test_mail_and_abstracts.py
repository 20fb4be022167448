import datetime as dt

import pytest

from tests.readers.samples import MAIL, MAILBOX, RIS, skipped


@pytest.mark.parametrize(
    "content",
    [
        MAIL,
        MAIL.replace("\n", "\r\n"),
        MAIL.encode("utf-8-sig"),
        MAIL.encode("utf-16"),
        MAIL.replace("=\nird", "= \nird"),
        MAIL.replace("quoted-printable", "Quoted-Printable "),
    ],
)
def test_a_message_gives_its_body_once_and_names_its_attachments(read, content):
    reading = read("a.eml", content)
    [document] = reading.documents
    assert document.text == "Low water cut barge traffic to Łódź by a third."
    assert (document.title, document.date) == ("Żegluga on the river", dt.date(2024, 3, 4))
    assert document.metadata == {"from": "Żaneta <z@example.org>", "to": "desk@example.org"}
    assert "'levels.pdf'" in reading.warnings[0]


@pytest.mark.parametrize(
    ("content_type", "body", "text"),
    [
        (
            "text/plain; format=flowed",
            b"No sign \nBaltic \nfees matter.\nAnn",
            "No sign Baltic fees matter.\nAnn",
        ),
        ("text/plain; charset=us-ascii", "Żegluga".encode(), "Żegluga"),
        ("text/plain; charset=unheard-of", "Żegluga spadła".encode("cp1250"), "Żegluga spadła"),
        ("message/rfc822", b"Subject: Sent on\n\nOil rose.", "Oil rose."),
    ],
)
def test_bodies_as_mail_programs_write_them(read, content_type, body, text):
    assert read("a.eml", f"Content-Type: {content_type}\n\n".encode() + body).documents[0].text == text


def test_a_mailbox_gives_a_document_for_each_message(read):
    reading = read("a.mbox", MAILBOX)
    assert [(each.name, each.date.day, each.text) for each in reading.documents] == [
        ("a.mbox#1", 4, "Frost cut the harvest.\n\nFrom what we hear, it was bad.\nFrom now on it is over."),
        ("a.mbox#3", 6, "Tolls raised\nprices."),
    ]
    assert list(skipped(reading)) == [2]


@pytest.mark.parametrize(
    "content",
    [RIS, RIS.replace("\n", "\r\n").encode("utf-8-sig"), RIS.encode("cp1250"), RIS.replace(" - ", " – ")],
)
def test_ris_gives_a_document_for_each_abstract(read, content):
    reading = read("a.ris", content)
    first, second = reading.documents
    assert (first.text, first.title) == ("Late frosts cut the harvest of apples in Łódź.", "Cold springs")
    assert first.metadata == {"authors": ["Żak, A.", "Lee, B."], "doi": "10.1000/1"}
    assert (first.date, second.date, second.name) == (dt.date(2021, 5, 17), dt.date(2019, 1, 1), "a.ris#3")
    assert skipped(reading) == {2: "it has no abstract"}


def test_a_subject_in_a_wider_encoding_than_it_names_is_read_and_a_signature_is_no_attachment(read):
    parts = "--b\n\nFees rose.\n--b\nContent-Type: application/pgp-signature\n\nabc\n--b--"
    head = "Subject: Re: =?gb2312?B?1uzpRrv5?= said\nContent-Type: multipart/signed; boundary=b"
    reading = read("a.eml", f"{head}\n\n{parts}")
    assert (reading.documents[0].title, reading.warnings) == ("Re: 朱镕基 said", [])


def test_references_that_were_saved_as_text_are_still_abstracts(read):
    entry = "TY  - JOUR\r\nAB  - Fees rose.\r\nPY  - 2019\r\nER  - \r\n\r\n"
    reading = read("My Library.txt", "Provider: Northern Press\r\n\r\n" + entry * 2)
    assert [(each.text, each.date.year) for each in reading.documents] == [("Fees rose.", 2019)] * 2
    assert read("notes.txt", "TY - ALL of you.\nWe - the staff - agree.").read_as == "text"


@pytest.mark.parametrize("name", ["pubmed-fees-set.txt", "fees.nbib"])
def test_pubmeds_export(read, name):
    first, second = read(
        name,
        "PMID- 1\nDP  - 2006 Aug 7\nAB  - Fees raised the cost of \n      HIV- and TB care.\nFAU - Nowak, Anna\n"
        "AU  - Nowak A\nAID - x1 [pii]\nAID - 10.1/x [doi]\n\nPMID- 2\nDP  - 2023 Apr-Jun\nAB  - Rents fell.\nCOIS- None.\n",
    ).documents
    assert (first.text, str(first.date)) == ("Fees raised the cost of HIV- and TB care.", "2006-08-07")
    assert first.metadata == {"doi": "10.1/x", "authors": ["Nowak A"]}
    assert (second.text, str(second.date)) == ("Rents fell.", "2023-04-01")
