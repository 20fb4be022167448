"""Threads as sentences with their citations."""

from collections import defaultdict
from collections.abc import Sequence

from correlator.graph.analyses.citing import Citer
from correlator.graph.analyses.moves import mostly_told, move_told
from correlator.graph.analyses.names import is_actor, is_body, is_level
from correlator.graph.analyses.outline import WELL_TOLD
from correlator.graph.analyses.phrases import are_many
from correlator.graph.analyses.thread import Thread
from correlator.graph.analyses.threads import Threads
from correlator.model.briefs import Statement
from correlator.model.signs import SIGNS

_QUOTES_READ = 8


class Narrator:
    """With a ``push``, the source is said to rise (1) or fall (-1)."""

    def __init__(self, threads: Threads, citer: Citer, push: int = 0) -> None:
        self._say, self._citer, self._push = threads.say, citer, push
        self._source, self._target = threads.source.end.label, self._say.definite(threads.target.end.label)

    def statements(
        self, threads: Sequence[Thread], counts: bool = True, label: str = "", where: str = ""
    ) -> list[Statement]:
        """Return a sentence for the threads of each sign, with "may" for those that no source asserts.

        With a ``label``, it is said of that scope, in the past tense. ``where`` names its countries. What has a
        direction comes first, and what the sources tell only of the opposite push comes last.
        """
        say, groups = self._say, defaultdict[tuple[str, int, str], list[Thread]](list)
        for thread in (self.as_told(each, past=bool(label)) for each in threads):
            push = -self._push if self.is_reverse(thread) else self._push
            key = ("link" if thread.is_plain else "maybe") + SIGNS[thread.sign * (push or 1)]
            if is_body(target := self.ends(thread.role, thread.name)[1]) or is_actor(target):
                key = say.special("body", key)
            groups[key, push, thread.name * (thread.role in ("channel", "link"))].append(thread.leading())
        said, has_warned = [], False
        for (key, push, _), own in sorted(
            groups.items(), key=lambda each: (each[0][1] != self._push, each[0][0].endswith("?"))
        ):
            # With no counts between them, a "reduced" would be read as of the names after it too.
            is_bare = not counts or all(each.count() == 1 for each in own)
            own.sort(key=lambda each: bool(each.falling) if is_bare else -each.count())
            is_reverse = push != self._push
            text = self._sentence(say.special("past", key) if label or is_reverse else key, own, counts, push)
            if is_reverse and not has_warned:
                text, has_warned = say("reverse", sentence=text), True
            text = say("in_scope", label=label or where, sentence=text) if label or where else text
            cited = 2 if len(own) == 1 and own[0].role != "channel" else 1
            said.append(
                self._citer.say(text, self._citer.quotes(own, cited, push or 1, self._source * bool(push)))
            )
        return said

    def is_reverse(self, thread: Thread) -> bool:
        """Whether the sources tell an effect of the opposite push alone.

        That cheap oil bred uncertainty does not show that dear oil ends it.
        """
        if not (self._push and thread.sign):
            return False
        quotes = self._quotes(thread.leading())
        return mostly_told(quotes, self._source, -self._push) and not any(
            move_told(each, self._source) == self._push for each in quotes
        )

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

        What is said of the ``past`` must not suggest a rise where there was a fall, whatever its sign. Nor must
        what has too few documents to be a general rule.
        """
        is_lack = thread.sign < 0 or (thread.sign > 0 and thread.count() < WELL_TOLD)
        if thread.role != "driver" or thread.falling or not (is_lack or (past and thread.sign)):
            return thread
        told = thread.leading()
        is_fall = mostly_told(self._quotes(told.take(told.plain) or told), thread.name, -1)
        return thread.fallen(self._say.reduced(thread.name)) if is_fall else thread

    def _quotes(self, thread: Thread) -> list[str]:
        return [each.quote or "" for each in self._citer.quotes([thread], _QUOTES_READ, move=0)]

    def _sentence(self, key: str, threads: Sequence[Thread], counts: bool, push: int) -> str:
        say, role, names = self._say, threads[0].role, [each.name for each in threads]
        listed = self.counted(
            [
                (each.name if each.falling else say.definite(each.name), each.count() if counts else 1)
                for each in threads
            ]
        )
        source, target = self.ends(role, listed)
        causes = names if role in ("driver", "link") else [source]
        many = are_many(causes) and not push
        if push:
            source = say(f"push{SIGNS[push]}", names=source)
        elif not key.endswith("?") and all(map(is_level, causes)):
            source = say("higher", names=source)
        key = say.special("pushed" if push else role.replace("link", "driver"), key)
        text = say(key, many=many, source=source, target=target)
        return say("through", name=names[0], sentence=text) if role == "channel" else text
