"""Threads as sentences with their citations."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from correlator.graph.analyses.citing import Citer
from correlator.graph.analyses.names import is_affliction, is_body, is_level, tells_a_fall
from correlator.graph.analyses.phrases import are_many
from correlator.graph.analyses.thread import Thread
from correlator.graph.analyses.threads import Threads
from correlator.model.briefs import Statement
from correlator.model.signs import SIGNS

_QUOTES_READ, _MOST, _NEARLY_ALL = 8, 0.5, 0.7


class Narrator:
    """With a ``push``, the source is said to rise (1) or fall (-1)."""

    def __init__(self, threads: Threads, citer: Citer, push: int = 0) -> None:
        self._say, self._citer, self._push = threads.say, citer, push
        self._source, self._target = threads.source.end.label, self._say.definite(threads.target.end.label)

    def statements(
        self, threads: Sequence[Thread], counts: bool = True, label: str = "", where: str = ""
    ) -> list[Statement]:
        """Return a sentence for the threads of each sign, with "may" for those that no source asserts.

        With a ``label``, it is said of that scope, in the past tense. ``where`` names its countries.
        """
        say, groups = self._say, defaultdict[tuple[str, str], list[Thread]](list)
        for thread in (self.as_told(each, past=bool(label)) for each in threads):
            key = ("link" if thread.is_plain else "maybe") + SIGNS[thread.sign * (self._push or 1)]
            if is_body(self.ends(thread.role, thread.name)[1]):
                key = say.special("body", key)
            groups[key, thread.name * (thread.role in ("channel", "link"))].append(thread.leading())
        said = []
        for (key, _), own in groups.items():
            own.sort(key=lambda each: -each.count() * counts)
            text = self._sentence(say.special("past", key) if label else key, own, counts)
            text = say("in_scope", label=label or where, sentence=text) if label or where else text
            cited = 2 if len(own) == 1 and own[0].role != "channel" else 1
            said.append(self._citer.say(text, self._citer.quotes(own, cited, self._push or 1)))
        return said

    def counted(self, counts: Sequence[tuple[str, int]]) -> str:
        """List names with their documents. The first says what is counted, and if all have one, none does."""
        say = self._say
        if all(count == 1 for _, count in counts):
            return say.listed([name for name, _ in counts])
        return say.listed(
            [
                f"{name} ({say.number(n) if at else say.counted(n, 'document')})"
                for at, (name, n) in enumerate(counts)
            ]
        )

    def ends(self, role: str, names: str) -> tuple[str, str]:
        """Return the source and the target of a sentence about some threads."""
        source = names if role in ("driver", "link") else self._source
        return source, names if role == "effect" else self._target

    def as_told(self, thread: Thread, past: bool = False) -> Thread:
        """Turn "harvests lower hunger" into "reduced harvests raise hunger", where the quotes tell it so.

        What is said of the ``past`` must not suggest a rise where there was a fall, whatever its sign.
        """
        is_lack = thread.sign < 0 and is_affliction(self._target)
        if thread.role != "driver" or not (is_lack or (past and thread.sign)):
            return thread
        told = thread.leading()
        quotes = self._citer.quotes([told.take(told.plain) or told], _QUOTES_READ, move=0)
        falls = sum(tells_a_fall(each.quote or "", thread.name) for each in quotes)
        if falls <= (_MOST if is_lack else _NEARLY_ALL) * len(quotes):
            return thread
        key = self._say.special("body", "reduced") if is_body(thread.name) else "reduced"
        return replace(thread.turned(self._say(key, names=thread.name), -1), falling=True)

    def _sentence(self, key: str, threads: Sequence[Thread], counts: bool) -> str:
        say, role, names = self._say, threads[0].role, [each.name for each in threads]
        listed = self.counted([(say.definite(each.name), each.count() if counts else 1) for each in threads])
        source, target = self.ends(role, listed)
        causes = names if role in ("driver", "link") else [source]
        many = are_many(causes) and not self._push
        if self._push:
            source = say(f"push{SIGNS[self._push]}", names=source)
        elif not key.endswith("?") and all(map(is_level, causes)):
            source = say("higher", names=source)
        key = say.special("pushed" if self._push else role.replace("link", "driver"), key)
        text = say(key, many=many, source=source, target=target)
        return say("through", name=names[0], sentence=text) if role == "channel" else text
