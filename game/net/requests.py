"""What a host does about each of a member's requests. Nothing that a guest sends acts as the host."""

from pydantic import ValidationError

from game.content.problems import UserError
from game.net.errors import ProtocolError
from game.net.members import Member
from game.net.messages import (
    ChatMessage,
    Choose,
    Loaded,
    PingMap,
    Request,
    Say,
    SeatRequest,
    SetPaused,
    SetReady,
    Sit,
    Submit,
)
from game.net.room import Room
from game.sim.commands import PlayerCommand
from game.sim.commands.execution import COMMANDS

NOT_STARTED = "The match has not started."
ONLY_WATCHING = "A spectator can only watch."
ONLY_OWN_ORDERS = "Player {} can only give their own orders."


def carry_out(room: Room, member: Member, request: Request) -> None:
    """Raises `UserError` with something to tell the member. A request that comes too late is passed over."""
    hosted, seat = room.hosted, member.seat
    if not member.admitted:
        raise UserError("The host has not admitted you yet.")
    if isinstance(request, Say | PingMap | SetPaused) and not member.remarks.take(room.now):
        raise UserError("Not so fast.")
    match request:
        case Say(text=text, to_all=to_all) if text:
            # A spectator sees through the fog, and so is not heard by the players until it is over.
            to_all = not hosted or hosted.over or (to_all and seat is not None)
            remark = ChatMessage(text=text, name=member.name, player=member.player, to_all=to_all)
            room.tell(room.members if to_all else _side_of(room, member), remark)
        case PingMap(at=at) if hosted:
            remark = ChatMessage(text="", name=member.name, player=member.player, to_all=False, at=at)
            room.tell(_side_of(room, member), remark)
        case SetPaused(paused=paused) if hosted:
            out = seat is None or hosted.match.world.players.defeated[member.player]
            if out and not member.hosting:
                raise UserError("Only those who are playing can pause.")
            hosted.paused_by = member.name if paused else ""
        case Loaded() if hosted:
            member.loaded = True
        case SetReady(ready=ready):
            member.ready = ready
        case Sit() if not hosted:
            room.sit(member, request.seat)
        case Choose(keys=keys) if not hosted and seat is not None:
            try:
                choices = SeatRequest.model_validate(keys)
            except ValidationError as error:
                raise ProtocolError("a choice is not a guest's to make") from error
            room.lobby.grant(seat, choices, {each.seat for each in room.present if each.seat is not None})


def give(room: Room, member: Member, request: Submit) -> str | None:
    """Why the command is refused, if it is."""
    try:
        command = COMMANDS[request.command](**request.values)
    except (KeyError, TypeError) as error:
        raise ProtocolError("a command is not one that this release knows") from error
    if room.hosted is None:
        return NOT_STARTED
    if member.seat is None:
        return ONLY_WATCHING
    if not isinstance(command, PlayerCommand):
        return ONLY_OWN_ORDERS.format(member.player)
    seat = room.hosted.match.seat(member.player)
    if request.reply_mode == "ask":
        return seat.refusal(command)
    if room.hosted.halted:
        # No tick will show it. Enemies get no frame, which would tell them that an order was given.
        for other in room.members:
            if other.peer and (other.seat is None or other in _side_of(room, member)):
                other.peer.sent_tick = None
    return seat.give(command)


def _side_of(room: Room, member: Member) -> list[Member]:
    """Spectators are a side of their own."""
    assert room.hosted
    sides = room.hosted.match.world.players.side
    return [each for each in room.members if sides[each.player] == sides[member.player]]
