"""Looking objects up by name."""

from correlator.api.results import Items, displayable
from correlator.api.session import Filters, Places, Session
from correlator.model.dates import DateLike
from correlator.model.limits import checked_count
from correlator.model.objects import FoundObject
from correlator.model.scope import User
from correlator.pattern.suggest import complete
from correlator.store.objects import list_objects


class Objects(Session):
    def objects(
        self,
        text: str = "",
        *,
        top: int = 20,
        user: User | None = None,
        filters: Filters | None = None,
        since: DateLike | None = None,
        as_of: DateLike | None = None,
        place: Places | None = None,
    ) -> Items[FoundObject]:
        """List the objects with words that begin as in ``text``, or with no text the best linked."""
        with self._graph(self._scope(user, filters, since, as_of, place)) as (tx, graph):
            found = complete(graph.catalog, str(text), checked_count(top, "top"))
            return displayable(list_objects(tx, graph.id, [each.id for each in found]))
