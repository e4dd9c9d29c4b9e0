"""The round in a win check by itself: which phase the table is in, and who takes which Flyer reward."""

from companion.forms.steps import Flow, Option, choose
from companion.hair import round_phases
from companion.hair.kinds import BENEFITS
from companion.hair.moves.check import FLYER_REWARD, PHASE
from companion.hair.round_phases import PHASES, REWARDS
from companion.hair.state import Table


def which_phase(table: Table) -> Flow[str]:
    """Lists the four phases, and returns the line that goes to one."""
    now = table.state.round_phase
    options = [Option(phase.title, str(PHASE(phase=key))) for key, phase in PHASES.items()]
    if now:
        options.append(Option("Put the phases away", str(PHASE(phase=round_phases.OFF)), key="x"))
    overview = [f"{number}. {each.title}: {each.summary}" for number, each in enumerate(PHASES.values(), 1)]
    return choose(f"Round {table.state.round} · Which phase is the table in?", options, detail=overview)


def _say(side: str) -> str:
    return BENEFITS.say((REWARDS[side],))


def flyer_reward(table: Table, seat: int | None) -> Flow[str]:
    """One reward, for the seat's band or with None for any. The line is empty once there are no more."""
    state, names = table.state, table.setup.players
    options = [
        Option(_say(side) if seat is not None else f"{name}: {_say(side)}", str(FLYER_REWARD(name, side=side)))
        for at, name in enumerate(names)
        if seat in (None, at)
        for side in REWARDS
    ]
    options.append(Option("No more", "", key="n"))
    taken = " · ".join(f"{names[at]} {_say(side)}" for at, side in state.flyer_rewards)
    detail = [f"This round: {taken}" if taken else "One for each location where a band has the most Flyers."]
    prompt = "Who takes which Flyer reward?" if seat is None else f"{names[seat]} · Which Flyer reward?"
    return choose(prompt, options, len(options) - 1, detail=detail)
