"""A small collection with something for each type of question."""

from tests.retrieval.shelves import shelve

TEXTS = {
    "homeostat": ("Homeostat", "A homeostat is the organ that keeps a system in functional equilibrium."),
    "film": ("Amber Harbour (film)", "Amber Harbour is a 1961 drama film directed by Ilse Varnek."),
    "director": ("Ilse Varnek", "She was born in Tartu in 1920 and studied painting there."),
    "novel": ("Salt Winter", "Salt Winter is a drama film that was released in 1974."),
    "drought": (None, "The drought pushed up food prices."),
    "unrest": (None, "Higher food prices fueled protests."),
    "aid": (None, "Subsidies lowered inflation."),
    "aid-doubt": (None, "Subsidies raised inflation."),
    "coal": (None, "Coal was among the fuels whose exports rose."),
    "peat": (None, "Exports of the fuel peat rose."),
}
DATED = {
    "backup-old": ("2019-01-01", "it", "To restore a backup, stop the server and copy the tape to the disk."),
    "backup-new": ("2024-01-01", "it", "To restore a backup, open the console. Choose Restore and confirm."),
    "leave-hr": ("2024-02-01", "finance", "Invoices must be paid within 30 days of delivery."),
    "leave-law": ("2021-02-01", "legal", "Invoices must be paid within 45 days of delivery."),
}
OPEN = [{"id": name, "text": text, "title": title} for name, (title, text) in TEXTS.items()] + [
    {"id": name, "date": date, "metadata": {"department": department}, "text": text}
    for name, (date, department, text) in DATED.items()
]


def fill(kb, folder):
    shelve(kb, folder, [{**record, "language": "en"} for record in OPEN], extractor="rules")
    (folder / "trade.csv").write_text("source,target,relation\nNorland,Sudmark,supply\n")
    kb.ingest(folder / "trade.csv")
    kb.embed()
