"""Which drivers or effects of one answer are wordings of one another."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from correlator.graph.analyses.names import bare, in_lower_case
from correlator.graph.analyses.thread import Thread
from correlator.language.words.place_mentions import places_in
from correlator.language.words.senses import polarity_between, sense_of
from correlator.language.words.stems import split_words
from correlator.language.words.themes import theme_of

_ROOT, _FEW = 4, 2
_EMPTY_HEADS = ("phenomenon", "phenomena", "dynamics")

Quotes = Callable[[Thread], Sequence[str]]


def folded(threads: Sequence[Thread], quotes: Quotes) -> list[Thread]:
    """Return the threads with each wording counted under the name that it stands for.

    Objects stay apart in the graph unless they are one thing wherever they stand. Within one answer, "commodities"
    may be told to be commodity prices, and "food and energy prices" counts for both.
    """
    kept = [each for each in threads if each.declared]
    hosts = {each.name: each for each in threads if not each.declared}
    by_sense = {sense_of(name).key: name for name in sorted(hosts, key=lambda name: (len(hosts[name]), name))}
    for name in sorted(hosts, key=lambda name: (" and " not in name, name)):
        guest = hosts[name]
        names = list(_parts(name, by_sense)) or list(_fuller(guest, hosts, by_sense, quotes))
        if names and name not in names:
            by_sense = {key: host for key, host in by_sense.items() if host != name}
            del hosts[name]
            for host in names:
                hosts[host] = hosts[host].joined(guest) if host in hosts else guest.turned(host, 1)
    return kept + [each.turned(in_lower_case(name), 1) for name, each in hosts.items()]


def as_worded(thread: Thread, wordings: Sequence[str]) -> Thread:
    """Name a thread as its own claims do, if none has a word of its object's name: "economic slack", not "GDP"."""
    if not wordings or any(_roots(each) & _roots(thread.name) for each in wordings):
        return thread
    usual = Counter(sorted(wordings)).most_common(1)[0][0]
    turn = polarity_between(thread.name, usual)
    # A channel's sign runs from end to end, whichever way its middle is named.
    return thread.turned(in_lower_case(usual), 1 if thread.role == "channel" else turn) if turn else thread


def _roots(text: str) -> set[str]:
    return {word[:_ROOT] for word in split_words(text)}


def _parts(name: str, by_sense: dict[str, str]) -> Iterator[str]:
    """Yield the two names of "food and energy prices", if the answer has either."""
    first, _, second = name.partition(" and ")
    if first and " " in second and " " not in first and sense_of(second).aspect:
        parts = [f"{first} {second.split()[-1]}", second]
        hosts = [_host(part, by_sense) for part in parts]
        if any(hosts):
            yield from dict.fromkeys(host or part for host, part in zip(hosts, parts, strict=True))


def _fuller(
    guest: Thread, hosts: dict[str, Thread], by_sense: dict[str, str], quotes: Quotes
) -> Iterator[str]:
    """Yield the name that a thread's own says with a word to spare, or with the word for its price left out."""
    sense = sense_of(guest.name)
    if (short := bare(guest.name)) != guest.name and (host := _host(short, by_sense)):
        yield host
    elif short != guest.name and theme_of(short) and " " not in short and guest.name.endswith(_EMPTY_HEADS):
        yield short
    elif host := _wider(guest, hosts) or _in_full(guest, hosts):
        yield host
    elif not sense.aspect and (host := by_sense.get(sense._replace(aspect="price").key)):
        saying = [_roots(host) - _roots(guest.name) <= _roots(quote) for quote in quotes(guest)]
        if 2 * sum(saying) > len(saying) and guest.sign * hosts[host].sign >= 0:
            yield host


def _wider(guest: Thread, hosts: dict[str, Thread]) -> str | None:
    """Return a better told name of which a seldom told one is a kind or a variant: "drilling" for "oil drilling"."""
    if guest.count() > _FEW or not guest.name.islower() or " " not in guest.name:
        return None
    sense, head = sense_of(guest.name), guest.name.split()[-1]
    for name in sorted((each for each in hosts if each.endswith(head)), key=lambda each: (-len(each), each)):
        host = hosts[name]
        is_kind = (
            guest.name.endswith(f" {name}") and theme_of(name) and theme_of(name) == theme_of(guest.name)
        )
        if (
            (is_kind or (_roots(name) == _roots(guest.name) and name != guest.name))
            and not (host.vague or sense.relations)
            and host.count() >= guest.count()
            and host.sign * guest.sign >= 0
            and sense_of(name).polarity == sense.polarity
        ):
            return name
    return None


def _in_full(guest: Thread, hosts: dict[str, Thread]) -> str | None:
    """Return the one proper name that a single word is short for: "Hurricane Melissa" for "Melissa".

    Its common noun stands for it too, where that has no document but those that give the name.
    """
    if " " in guest.name:
        return None
    named = [each for name, each in hosts.items() if " " in name and name.istitle()]
    if guest.name.istitle():
        own = [each for each in named if each.name.endswith(f" {guest.name}") and theme_of(each.name)]
        own = own if not places_in(guest.name, "en") else []
    else:
        own = [each for each in named if each.name.lower().startswith(f"{guest.name} ")]
        own = [each for each in own if {*guest.documents.tolist()} <= {*each.documents.tolist()}]
    return own[0].name if len(own) == 1 and own[0].sign * guest.sign >= 0 else None


def _host(name: str, by_sense: dict[str, str]) -> str | None:
    host = by_sense.get(sense_of(name).key)
    return host if host and sense_of(host).polarity == sense_of(name).polarity else None
