"""One open tab: its desk, and its conversation with the player. docs/architecture.md explains it.

The page's thread and the socket's threads both come here, so the desk changes only under a lock.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from secrets import token_urlsafe
from threading import RLock
from time import monotonic
from weakref import WeakValueDictionary

from playground.data.dataset import Dataset
from playground.errors import BadInputError
from playground.experiment.desk import Desk
from playground.experiment.experiment import Experiment
from playground.experiment.links import Link, read_link
from playground.experiment.settings import Settings
from playground.experiment.view import View
from playground.figures.style import Spec
from playground.player import frames
from playground.player.actions import ACTIONS
from playground.player.look import look
from playground.player.scene import PLAYERS_OWN, scene

ANSWER_SECONDS = 3.0
PARITY = Settings(task="parity")

# A visit lives as long as Streamlit keeps its tab's state. Only that tab knows the token.
VISITS: WeakValueDictionary[str, "Visit"] = WeakValueDictionary()


class Visit:
    def __init__(self, link: str) -> None:
        self.token = token_urlsafe(24)
        self.desk = Desk(Experiment(), View())
        self.bad_link: BadInputError | None = None  # why the link could not be opened
        self.link = link  # the one that the visitor came with
        self.refusal: str | None = None  # why the page's last edit was refused
        self.follows_epoch = False  # the page shows something that depends on the epoch
        self.recovered: Spec = {}  # drafts from before a reload, until the page takes them
        self.send: Callable[[Spec], None] | None = None  # set while a player is connected
        self._aside: Desk | None = None  # the desk of the other kind of network
        self._aside_link: str | None = None  # after a reload, all that is left of that desk
        self._way_back: list[str] = []  # likewise Undo, until the desk has its table to read it by
        self._drafts: Spec = {}  # what is typed into forms that the address does not hold
        self._lock = RLock()
        self._revision = 0
        self._shown = self.desk.run  # the run of that revision
        self._look: Spec | None = None  # as the player has it
        self._known = 0  # how many epochs' metrics it said that it has
        self._holds = 0
        self._answers: SimpleQueue[int] = SimpleQueue()
        self._arrive(link)
        VISITS[self.token] = self

    # From the page

    @contextmanager
    def editing(self) -> Iterator[Desk]:
        """Hold the player, learn its epoch, let the caller edit the desk, then show the result."""
        self._hold()
        with self._lock:
            try:
                was_sequence, pins = self.desk.is_sequence, self.desk.view.compare
                yield self.desk
                if self.desk.is_sequence != was_sequence:
                    self._move_to_its_own_desk(pins)
                self.bad_link = None
            finally:
                self._show()

    def pause(self) -> Desk:
        """The desk, stopped at the epoch on screen."""
        if self.desk.view.play:
            with self.editing() as desk:
                desk.view = desk.view.but(play=False)
        return self.desk

    def give_table(self, table: Dataset) -> None:
        """Open the link that the visitor came with, which only names this table."""
        with self._lock:
            self.desk, self.bad_link = Desk(*read_link(self.link, [table])), None
            self._show()

    def keep(self, drafts: Spec) -> None:
        """Have the browser keep these, for after a reload."""
        if drafts != self._drafts and not self.recovered:
            self._drafts = drafts
            self._tell("drafts", values=drafts)

    def swap_desks(self) -> None:
        """From feedforward networks to sequences, or back. Each kind keeps its own experiment."""
        self._hold()
        with self._lock:
            desk = self.desk
            desk.show(play=False)
            if self._aside:
                self.desk = self._aside
            else:
                self.desk = Desk(Experiment(Settings() if desk.is_sequence else PARITY), View())
                if self._aside_link:
                    self._arrive(self._aside_link)
            self._aside = desk
            self._show()

    def _move_to_its_own_desk(self, pins: str) -> None:
        """A lesson, link or file of the other kind was opened. It replaces nothing of this kind."""
        desk = self.desk
        brought = "" if desk.view.compare == pins else desk.view.compare
        opened = Link(desk.experiment, desk.view.but(compare=brought))
        desk.undo()
        desk.show(compare=pins)
        if desk.view.lesson and opened.view.lesson:  # the course has moved on
            desk.leave_lesson()
        if self._aside_link and not self._aside:
            with suppress(BadInputError):  # its table may not be in the link
                self._aside = Desk(*read_link(self._aside_link))
        if self._aside:
            self._aside.bring_in(*opened)
        self.desk, self._aside = self._aside or Desk(*opened), desk

    def _hold(self) -> None:
        """If no answer comes, the last epoch reported stands, and the player goes back to it."""
        if self.send is None or self.bad_link:
            return
        self._holds += 1
        self._tell("hold", number=self._holds)
        deadline = monotonic() + ANSWER_SECONDS
        try:
            while self._answers.get(timeout=max(deadline - monotonic(), 0)) != self._holds:
                pass
        except Empty:
            pass

    # From the player

    def receive(self, message: Spec) -> None:
        with self._lock:
            before = self.desk.view
            self._take_view(message)
            if message["type"] == "hello":
                self._greet(message.get("resume"), message.get("kept"))
            elif message["type"] == "act":
                self._act(message["name"], message["values"])
            elif "hold" in message:
                self._answers.put(message["hold"])
            elif self._page_is_behind(before):
                self._tell("refresh")

    def frames(self, request: Spec, share: float = 1.0) -> Spec:
        """The answer to a request for frames. One for an older revision is not worth training."""
        with self._lock:
            run, revision, view = self._shown, self._revision, self.desk.view
        reply = {"type": "frames", "revision": request["revision"], "ticket": request["ticket"]}
        if request["revision"] != revision:
            return reply
        first, known = max(int(request["first"]), 0), max(int(request["known"]), 0)
        if request["count"] == "leap":
            return reply | frames.leap(run, first, known, view)
        return reply | frames.next_frames(run, first, int(request["count"]), known, view, share)

    def _take_view(self, message: Spec) -> None:
        """A view of an older revision says nothing about this one."""
        if message["revision"] == self._revision:
            self._known = max(int(message.get("known", 0)), 0)
            self.desk.show(**{name: message["view"][name] for name in PLAYERS_OWN})

    def _page_is_behind(self, before: View) -> bool:
        desk = self.desk
        if desk.settings != desk.experiment.settings_at(before.epoch):
            return True
        stopped_elsewhere = not desk.view.play and (before.play or desk.epoch != before.epoch)
        return self.follows_epoch and stopped_elsewhere

    def _greet(self, resume: str | None, kept: Spec | None) -> None:
        """After a reload or a restart of the server, the browser knows what we have forgotten."""
        if resume:
            self._arrive(resume)
        if kept is not None:
            self._aside_link, self._way_back = kept.get("aside"), kept.get("wayBack", [])
            self.recovered = kept.get("drafts", {})
        else:  # it knows this visit, but may have missed some drafts while it was cut off
            self._tell("drafts", values=self._drafts)
        if resume or self.recovered:
            self._tell("refresh")
        self._look = None
        self._show()

    def _act(self, name: str, values: Spec) -> None:
        try:
            ACTIONS[name](self.desk, **values)
        except BadInputError as error:
            self._tell("refused", text=str(error))
        self._show()
        self._tell("refresh")

    def _arrive(self, link: str) -> None:
        self.link = link
        try:
            self.desk, self.bad_link = Desk(*read_link(link)), None
        except BadInputError as error:
            self.bad_link = error

    # To the player

    def _show(self) -> None:
        desk = self.desk
        fork = self._shown.experiment.first_difference(desk.experiment)
        self._revision, self._shown = self._revision + 1, desk.run
        if self.send is None or self.bad_link:
            return
        desk.way_back.recall(self._way_back, desk.tables)
        self._way_back = []
        fork = 0 if self._look is None else fork
        known = self._known if fork is None else min(self._known, fork)
        new_look = look(desk.run, desk.view)
        self._tell(
            "scene",
            **scene(desk.experiment, desk.view),
            revision=self._revision,
            fork=fork,
            aside=self._aside.link() if self._aside else self._aside_link,
            wayBack=desk.way_back.links(),
            look=None if new_look == self._look else new_look,
            first=frames.next_frames(desk.run, desk.epoch, 1, known, desk.view),
        )
        self._look, self._known = new_look, known

    def _tell(self, kind: str, **content: object) -> None:
        if send := self.send:
            send({"type": kind, **content})
