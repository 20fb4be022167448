"""What a brief says of the measures that are meant to act on a thing."""

from correlator.graph.analyses.citing import Citer
from correlator.graph.analyses.names import is_actor
from correlator.graph.analyses.narrator import Narrator
from correlator.graph.analyses.phrases import are_many, capitalised
from correlator.graph.analyses.threads import Threads
from correlator.model.briefs import Section, Statement
from correlator.model.signs import SIGNS

_IN_THE_ANSWER, _SHOWN = 5, 8


class Measures:
    """A bare noun, such as "policies", or whoever has the aim, is told only if nothing else is."""

    def __init__(self, threads: Threads, citer: Citer) -> None:
        self._threads, self._citer, self._say = threads, citer, threads.say
        aims = threads.of_stance("intended")
        self.found = (
            [each for each in aims if not (each.vague or is_actor(each.name, self._say.language))] or aims
        )[:_SHOWN]
        self._target = threads.target.end.label

    def answer(self) -> list[Statement]:
        say, narrator, said = self._say, Narrator(self._threads, self._citer), []
        for sign in (-1, 1, 0):
            if own := [each.leading() for each in self.found[:_IN_THE_ANSWER] if each.sign == sign]:
                quotes = self._citer.quotes(own)
                names = narrator.counted([(each.name, each.count()) for each in own])
                if len({quote.place for quote in quotes}) > 1 and all(each.count() == 1 for each in own):
                    places = [f" ({say.places(quote.place or '')})" * bool(quote.place) for quote in quotes]
                    names = say.listed([each.name + place for each, place in zip(own, places, strict=True)])
                text = say(f"aim{SIGNS[sign]}", target=self._target, names=names)
                said.append(self._citer.say(text, quotes))
        return said or [Statement(say("no_aims", target=self._target))]

    def sections(self) -> list[Section]:
        say, sections = self._say, []
        for each in self.found:
            key, many = f"meant{SIGNS[each.sign]}", are_many([each.name])
            quotes = self._citer.quotes([each.leading()], 2)
            places = say.listed(sorted({say.places(quote.place) for quote in quotes if quote.place}))
            note = f"{say.counted(each.count(), 'document')}. " + say("about", names=places) * bool(places)
            said = self._citer.say(say(key, many=many, name=each.name, target=self._target), quotes)
            sections.append(Section(capitalised(each.name), note.strip(), [said]))
        return sections
