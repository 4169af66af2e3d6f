"""A session for a host with no sidebar of its own, where the player draws the controls too."""

from collections.abc import Callable

from playground.player.control_list import control_list
from playground.player.protocol.controls import ControlList
from playground.player.protocol.messages import ToPlayer, ToPython
from playground.player.session import PlayerSession
from playground.workspace.workspace import Workspace


class SessionWithControls(PlayerSession):
    def __init__(
        self, workspace: Workspace, send: Callable[[ToPlayer | ControlList], None]
    ) -> None:
        super().__init__(workspace)
        self.send = self._send_any = send
        self._controls: ControlList | None = None  # as the player has them
        self._entries = 0

    def answer(self, message: ToPython) -> None:
        """Act on any message, and send the controls if that has changed them."""
        if message["type"] == "frames":
            self._send(self.frames(message))
            return
        if message["type"] == "hello":
            self._controls, self._entries = None, 0
        self._entries += message["type"] == "act" and message["name"] == "control"
        before = self.workspace.settings
        self.receive(message)
        if self.workspace.settings != before:  # the run has passed a change
            self._show_controls()

    def show(self) -> None:
        super().show()
        self._show_controls()

    def _show_controls(self) -> None:
        if self.workspace.bad_link:
            return
        if (controls := control_list(self.workspace, self._entries)) != self._controls:
            self._controls = controls
            self._send_any(controls)
