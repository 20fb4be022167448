"""Whether a clause asserts, hedges, denies or only aims at what it says."""

from correlator.extract.pl.clauses import Clause
from correlator.extract.pl.lexicon import listed
from correlator.model.claims import Stance

_STRENGTH: tuple[Stance, ...] = ("asserted", "hedged", "intended", "denied")


def weakest(*stances: Stance) -> Stance:
    """Return the stance that gives the least evidence of an effect."""
    return max(stances, key=_STRENGTH.index)


def stance_of(clause: Clause, negation: bool = True) -> Stance:
    """Return the stance of a clause's own verb, which "nie" makes a denial unless ``negation`` is off."""
    verbs = [clause.units[at] for at in clause.verbs]
    words = [unit.lemma for unit in clause.units if unit.kind in ("verb", "adverb")]
    stance: Stance = "asserted"
    if any(verb.word.is_a("cond") for verb in verbs) or listed("grammar", "hedges") & set(words):
        stance = "hedged"
    if any(verb.lemma in ("mieć", "musieć") for verb in verbs[:-1]):
        stance = "intended"
    return "denied" if negation and clause.is_negated else weakest(stance, _inherited(clause))


def _inherited(clause: Clause) -> Stance:
    if clause.previous and clause.verbs and clause.units[clause.verbs[0]].word.is_a("pcon"):
        return stance_of(clause.previous, negation=False)
    opener, parent = clause.opener, clause.parent
    if opener is None or parent is None:
        return "asserted"
    if opener.kind == "in_order":
        return "intended"
    if opener.kind == "if":
        return "hedged"
    if opener.lemma not in ("że", "iż"):
        return "asserted"
    words = {
        unit.lemma
        for unit in parent.units[max(0, parent.verbs[0] - 1 if parent.verbs else 0) : clause.anchor]
    }
    if words & listed("grammar", "confirming_openers" if parent.is_negated else "denying_openers"):
        return "denied"
    return "hedged" if words & listed("grammar", "hedging_openers") else "asserted"
