import pytest

from correlator.language.words.detection import detect_language


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("How does the energy crisis affect the stability of the state?", "en"),
        ("Sanctions worsened inflation.", "en"),
        ("oil prices hiring", "en"),
        ("Russia supplies gas to Germany.", "en"),
        ("Aid eased poverty.", "en"),
        ("What does Łódź influence?", "en"),
        ("Jak kryzys energetyczny wpływa na stabilność państwa?", "pl"),
        ("Jak kryzys energetyczny wplywa na stabilnosc panstwa?", "pl"),
        ("Sankcje pogłębiły inflację.", "pl"),
        ("Rosja dostarcza gaz do Niemiec.", "pl"),
        ("ceny gazu inflacja", "pl"),
        ("Die Preise für Energie sind in diesem Jahr wegen der Krise gestiegen und das ist nicht gut.", "de"),
        ("Les prix du gaz ont augmenté dans le pays et la croissance est faible.", "fr"),
        ("Ціни на газ зросли через війну і санкції.", "uk"),
        ("", None),
        ("12 345", None),
        ("Gazprom", None),
    ],
)
def test_language_is_detected_in_short_texts(text, language):
    assert detect_language(text) == language


def test_an_english_abstract_does_not_hide_a_polish_report():
    text = "This is the abstract of the report. " * 20 + "Ceny gazu wzrosły z powodu wojny i suszy. " * 400
    assert detect_language(text) == "pl"
