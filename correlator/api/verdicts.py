"""Analysts' decisions on links, claims and objects, and the lists that call for them."""

import getpass
from contextlib import AbstractContextManager, suppress

from correlator.api.results import Items, Result, displayable
from correlator.api.session import Filters, Places, Session
from correlator.graph.answers import review
from correlator.graph.links.described import Describer
from correlator.graph.links.judging import Judge, judging
from correlator.model import values, verdicts
from correlator.model.dates import DateLike
from correlator.model.findings import Link
from correlator.model.limits import checked_count
from correlator.model.merges import ProposedMerge, ProposedMerges
from correlator.model.scope import User
from correlator.store.scope import collection_or_empty
from correlator.store.verdicts import list_verdicts


class Verdict(Result, verdicts.Verdict):
    """One decision. Its ``id`` undoes it."""


class Verdicts(Session):
    """A verdict is signed by ``user``, who can name only what they may see, or else by the login name."""

    def verify(
        self,
        source: str | None = None,
        target: str | None = None,
        *,
        relation_type: str | None = None,
        claim: str | None = None,
        note: str | None = None,
        user: User | None = None,
    ) -> Verdict:
        """Vouch for a link, or for one claim of it. It then outranks every unverified link."""
        with self._judging(user, note) as judge:
            return Verdict._of(judge.on_link("verify", source, target, relation_type, claim))

    def reject(
        self,
        source: str | None = None,
        target: str | None = None,
        *,
        relation_type: str | None = None,
        claim: str | None = None,
        note: str | None = None,
        user: User | None = None,
    ) -> Verdict:
        """Keep a link, or one claim of it, out of every result."""
        with self._judging(user, note) as judge:
            return Verdict._of(judge.on_link("reject", source, target, relation_type, claim))

    def set_sign(
        self,
        source: str,
        target: str,
        sign: str,
        *,
        relation_type: str | None = None,
        claim: str | None = None,
        note: str | None = None,
        user: User | None = None,
    ) -> Verdict:
        """Correct the sign of a link, or of one claim of it, to ``+``, ``-`` or ``?``."""
        with self._judging(user, note) as judge:
            return Verdict._of(judge.on_link("sign", source, target, relation_type, claim, sign))

    def merge(
        self, keep: str, *others: str, note: str | None = None, user: User | None = None
    ) -> Items[verdicts.Verdict]:
        """Make several objects one, under the first name. There is one verdict for each of the others."""
        with self._judging(user, note) as judge:
            return displayable(values.Items(judge.merge(keep, others)))

    def separate(
        self, first: str, second: str, *, note: str | None = None, user: User | None = None
    ) -> Verdict:
        """Rule that two names are different objects, whatever an alias or an earlier merge says."""
        with self._judging(user, note) as judge:
            return Verdict._of(judge.separate(first, second))

    def add_alias(
        self, name: str, alias: str, *, note: str | None = None, user: User | None = None
    ) -> Verdict:
        """Give an object another name. Whatever bears that name, now or later, is this object."""
        with self._judging(user, note) as judge:
            return Verdict._of(judge.add_alias(name, alias))

    def set_power(
        self, name: str, power: float, *, note: str | None = None, user: User | None = None
    ) -> Verdict:
        """Declare an object's power, in the unit of the other objects of its type."""
        with self._judging(user, note) as judge:
            return Verdict._of(judge.set_power(name, power))

    def dismiss_gap(
        self, source: str, target: str, *, note: str | None = None, user: User | None = None
    ) -> Verdict:
        """Rule that a pair is not worth checking. It is no longer listed as a gap, in either direction."""
        with self._judging(user, note) as judge:
            return Verdict._of(judge.dismiss_gap(source, target))

    def undo(self, verdict: int, *, user: User | None = None) -> Verdict:
        """Take back a verdict, by its id. It stays in the list, marked as undone."""
        with self._judging(user, None) as judge:
            return Verdict._of(judge.undo(checked_count(verdict, "A verdict's id", 2**31 - 1)))

    def verdicts(self, *, user: User | None = None) -> Items[verdicts.Verdict]:
        """List the verdicts, with who gave each and when."""
        scope = self._scope(user)
        with self._database.read() as tx:
            known = Describer(tx, collection_or_empty(tx, scope.collection), scope).known_names
            return displayable(values.Items(list_verdicts(tx, scope, known)))

    def evidence(
        self,
        source: str,
        target: str,
        *,
        relation_type: str | None = None,
        user: User | None = None,
        filters: Filters | None = None,
        since: DateLike | None = None,
        as_of: DateLike | None = None,
        place: Places | None = None,
    ) -> Items[Link]:
        """Return the links from one object to another, each with every claim for and against it."""
        with self._graph(self._scope(user, filters, since, as_of, place)) as (tx, graph):
            links = review.links_between(tx, graph, source, target, relation_type)
        hint = "No such link is in scope. Unlike find, this takes exact names, one direction and no chains."
        return displayable(values.Items(links, warnings=[] if links else [hint]))

    def contested(
        self,
        *,
        top: int = 20,
        user: User | None = None,
        filters: Filters | None = None,
        since: DateLike | None = None,
        as_of: DateLike | None = None,
        place: Places | None = None,
    ) -> Items[Link]:
        """List the unverified links on which sources disagree, with each side's quotes and context."""
        with self._graph(self._scope(user, filters, since, as_of, place)) as (tx, graph):
            return displayable(values.Items(review.contested_links(tx, graph, checked_count(top, "top"))))

    def proposed_merges(
        self,
        *,
        top: int = 20,
        user: User | None = None,
        filters: Filters | None = None,
        since: DateLike | None = None,
        as_of: DateLike | None = None,
        place: Places | None = None,
    ) -> Items[ProposedMerge]:
        """List the pairs that may be two names for one object. ``merge`` or ``separate`` settles one."""
        with self._graph(self._scope(user, filters, since, as_of, place)) as (tx, graph):
            return displayable(ProposedMerges(review.open_proposals(tx, graph, checked_count(top, "top"))))

    def _judging(self, user: User | None, note: str | None) -> AbstractContextManager[Judge]:
        return judging(self._database, self._scope(user), user.name if user else _login_name(), note)


def _login_name() -> str:
    with suppress(OSError, KeyError):
        return getpass.getuser()
    return "owner"
