"""Python's side of the conversation with one player. docs/architecture.md lists the messages.

It knows no socket and no thread: a host gives it each message, and carries what it sends.
"""

from collections.abc import Callable
from contextlib import suppress

from playground.errors import BadInputError
from playground.figures.style import Spec
from playground.player import frames
from playground.player.figure_spec import look
from playground.player.scene import PLAYERS_OWN, scene
from playground.workspace.actions import ACTIONS
from playground.workspace.workspace import Workspace


class PlayerSession:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.send: Callable[[Spec], None] | None = None  # set while a player is connected
        # What the player has: the latest scene's number and run, its figures, and so on.
        self._scene = 0, workspace.run
        self._look: Spec | None = None
        self._known = 0  # how many epochs' metrics
        self._stored: str | None = None

    def receive(self, message: Spec) -> None:
        """Act on a `hello`, an `at` or an `act`."""
        if message["revision"] == self._scene[0]:  # a view of an older scene says nothing
            self._known = max(message.get("known", 0), 0)
            self._take_view(message["view"])
        if message["type"] == "hello":
            self._greet(message)
        elif message["type"] == "act":
            self._act(message["name"], message["values"])

    def frames(self, request: Spec, share: float = 1.0) -> Spec:
        """Answer a request for frames. It only reads the workspace, so a host need not lock it."""
        (revision, run), view = self._scene, self.workspace.view
        reply = {"type": "frames", "revision": request["revision"], "ticket": request["ticket"]}
        if request["revision"] != revision:  # not worth training
            return reply
        first, known = max(request["first"], 0), max(request["known"], 0)
        if request["count"] == "leap":
            return reply | frames.leap(run, first, known, view)
        return reply | frames.next_frames(run, first, request["count"], known, view, share)

    def show(self) -> None:
        """Send the workspace as it now stands. Call this after changing it."""
        workspace, (revision, shown) = self.workspace, self._scene
        self._scene = revision + 1, workspace.run
        if self.send is None:
            return
        if not workspace.bad_link:
            self._send_scene(shown.experiment.first_difference(workspace.experiment))
        if (stored := workspace.dump()) != self._stored:
            self._stored = stored
            self.tell("store", value=stored)

    def tell(self, kind: str, **content: object) -> None:
        if send := self.send:
            send({"type": kind, **content})

    def _send_scene(self, fork: int | None) -> None:
        run, view = self.workspace.run, self.workspace.view
        fork = 0 if self._look is None else fork
        known = self._known if fork is None else min(self._known, fork)
        new_look = look(run, view)
        self.tell(
            "scene",
            **scene(self.workspace),
            revision=self._scene[0],
            fork=fork,
            look=None if new_look == self._look else new_look,
            first=frames.next_frames(run, view.epoch, 1, known, view),
        )
        self._look, self._known = new_look, known

    def _take_view(self, view: Spec) -> None:
        self.workspace.show(**{name: view[name] for name in PLAYERS_OWN if name in view})

    def _greet(self, hello: Spec) -> None:
        """Show a player everything. After a reload or a restart, it brings the workspace back."""
        if stored := hello.get("stored"):
            with suppress(BadInputError):  # another release wrote it, so the address stands
                self.workspace = Workspace.restore(stored, self.workspace.run.scheduler)
                self._take_view(hello["view"])
        self._look = self._stored = None
        self.show()

    def _act(self, name: str, values: Spec) -> None:
        try:
            ACTIONS[name](self.workspace, **values)
        except BadInputError as error:
            self.tell("refused", text=str(error))
        self.show()
