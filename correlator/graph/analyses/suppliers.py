"""A what-if about the supplies of some countries, put to tables that know the countries and not their goods."""

from dataclasses import replace

from correlator.graph.analyses.asking import watched_in
from correlator.graph.analyses.phrases import Phrases
from correlator.graph.analyses.pushes import direction_in
from correlator.graph.analyses.reach import goes_to_a_place, reach
from correlator.graph.links.scoped import Graph
from correlator.language.words.gazetteer import gazetteer
from correlator.language.words.place_mentions import places_in
from correlator.language.words.senses import sense_of
from correlator.language.words.stems import split_words
from correlator.model.budget import Deadline
from correlator.model.patterns import Condition
from correlator.pattern.interpret import Interpretation
from correlator.pattern.questions.question import End
from correlator.readers.tables.relations import meaning_of


def with_suppliers(graph: Graph, read: Interpretation, deadline: Deadline) -> Interpretation:
    """Read "if Russia and Iraq cut their exports" as a fall in the supplies of each. Other questions stay as they are."""
    if graph.has_text or (question := read.question) is None or not (direction := direction_in(question)):
        return read
    said = " ".join(each.words for each in question.sources)
    speaks_of_supply = any(meaning_of(word) == ("supply", "+") for word in split_words(said))
    is_priced = any(sense_of(each.words).aspect == "price" for each in question.sources)
    if not speaks_of_supply or is_priced or goes_to_a_place(said):
        return read
    watched = " ".join([watched_in(question), *(each.words for each in question.targets)])
    codes = [each.code for each in places_in(question.text, question.language)]
    left_out = {each.code for each in places_in(watched, question.language)}
    names = [gazetteer()[code].name for code in dict.fromkeys(codes) if code not in left_out]
    if not any(reach(graph, 0, (Condition("name", (name,)),), deadline).holds.any() for name in names):
        return read
    say = Phrases(question.language)
    ends = tuple(End(say("supplies", names=name), direction=direction, quoted=True) for name in names)
    # The warnings were about the words that have been replaced.
    return replace(read, question=replace(question, sources=ends), warnings=[])
