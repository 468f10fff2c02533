"""The review screen, driven by keys at 80 by 24."""

import asyncio
import functools

from review.shop import HOSTILE, LEDGER, NAMES, POSTGRES, PRINTER, PRINTER_REWORDED, PROXY, SERVER
from slsm_cli.review.screen.app import ReviewApp
from slsm_cli.review.screen.form import fixes_from_text, fixes_to_text
from slsm_memory.patterns import Fix


class Terminal:
    """Opens the screen, and reads it as a person would."""

    async def __aenter__(self):
        self.app = ReviewApp()
        self._running = self.app.run_test(size=(80, 24))
        self._pilot = await self._running.__aenter__()
        await self.shows("Queue ·")
        return self

    async def __aexit__(self, *failure):
        await self._running.__aexit__(*failure)

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def press(self, *keys):
        await self._pilot.press(*keys)

    async def shows(self, *parts):
        for _ in range(150):
            if all(part in self.text for part in parts):
                return
            await asyncio.sleep(0.03)
        raise AssertionError(f"{parts} not in:\n{self.text}")

    async def refresh(self):
        """What the screen does by itself every few seconds."""
        await self.app.review.reload(unasked=True)


def on_screen(test):
    @functools.wraps(test)
    def run(**fixtures):
        asyncio.run(test(**fixtures))

    return run


@on_screen
async def test_a_proposal_appears_by_itself_with_its_evidence(shop):
    async with Terminal() as terminal:
        await terminal.shows("Nothing waits")
        await terminal.press("a", "j", "u")
        await terminal.shows("no decision to undo")
        shop.log(POSTGRES)
        await terminal.shows("Queue · 1", "pg_isready", "Suggested fix", "3 times", "a accept", "q quit")
        await terminal.press("?")
        await terminal.shows("Move through the list", "folded under it;")


@on_screen
async def test_the_form_writes_what_was_typed_and_undo_takes_it_back(shop):
    proposal = shop.propose(PRINTER)
    async with Terminal() as terminal:
        await terminal.press(
            "a", *"Tray", "tab", *"ops", "tab", "tab", *"Dry", "tab", *"Fill", "enter", *"$ go", "ctrl+s"
        )
        await terminal.shows(f"{proposal} accepted as slsm-001", "Nothing waits")
        [pattern] = shop.patterns()
        assert (pattern["title"], pattern["category"], pattern["root_causes"]) == ("Tray", "ops", ["Dry"])
        assert pattern["fixes"] == [{"step": "Fill", "command": "go"}]
        await terminal.press("u")
        await terminal.shows("Undone", "Queue · 1")
    assert shop.patterns() == []


@on_screen
async def test_the_form_says_what_it_redacts_before_it_saves(shop):
    shop.propose(PRINTER)
    async with Terminal() as terminal:
        await terminal.press("a", "tab", "tab", "tab", "tab", *"$ mysql -pHunter2x", "ctrl+s")
        await terminal.shows("Not saved yet", "-p<redacted>")
        assert shop.patterns() == []
        await terminal.press("ctrl+s")
        await terminal.shows("accepted as slsm-001")
    assert shop.patterns()[0]["fixes"] == [{"step": "Run", "command": "mysql -p<redacted>"}]


@on_screen
async def test_the_regex_is_checked_as_it_is_typed(shop):
    printer = shop.propose(PRINTER, times=30)
    ledger = shop.propose(LEDGER)
    async with Terminal() as terminal:
        await terminal.press("a")
        await terminal.shows(f"Accept {printer}", "Matches every sample, and no other")
        await terminal.press("shift+tab", "shift+tab", "end", *"|sum")
        await terminal.shows("other errors too", f"! {ledger}", "! starter-")
        await terminal.press("(")
        await terminal.shows("✗ the regex")
        await terminal.press("ctrl+u", *"ink", "enter")
        await terminal.shows("✗ Misses", "the regex misses")
    assert shop.patterns() == []


@on_screen
async def test_the_form_can_write_to_the_team_playbook(shop, team_playbook):
    shop.log(PRINTER)
    async with Terminal() as terminal:
        await terminal.press("a", "tab", "tab", "tab", "space", "ctrl+s")
        await terminal.shows("in the team playbook")
    assert (len(shop.patterns(team_playbook)), shop.patterns()) == (1, [])


@on_screen
async def test_a_proposal_that_changed_on_screen_gets_another_look(shop):
    printer, ledger = shop.propose(PRINTER, times=30), shop.propose(LEDGER)
    async with Terminal() as terminal:
        shop.review("merge", printer, ledger)
        await terminal.refresh()
        await terminal.press("a")
        await terminal.shows(f"{printer} changed while on screen")
        await terminal.press("a")
        await terminal.shows(f"Accept {printer}")


@on_screen
async def test_a_proposal_that_changed_under_the_form_is_not_accepted_blind(shop):
    printer, ledger = shop.propose(PRINTER, times=30), shop.propose(LEDGER)
    async with Terminal() as terminal:
        await terminal.press("a", *"Mine")
        shop.review("merge", printer, ledger)
        await terminal.press("enter")
        await terminal.shows("has changed since you read it", "ledger export")
        assert shop.patterns() == []
        await terminal.press("enter")
        await terminal.shows("accepted as slsm-001")
    assert shop.json("context", LEDGER.format(9))["patterns"][0]["title"] == "Mine"


@on_screen
async def test_a_row_that_slid_under_the_cursor_is_not_decided_blind(shop):
    shop.add_as_agent()
    proposal = shop.propose(PRINTER)
    async with Terminal() as terminal:
        await terminal.press("j")
        shop.review("reject", proposal)
        await terminal.refresh()
        await terminal.refresh()
        await terminal.press("a")
        await terminal.shows(f"{proposal} has left, and this is slsm-001", "gizmo renew")
        assert shop.patterns()[0]["confirmed"] is False
        await terminal.press("a")
        await terminal.shows("slsm-001 confirmed")
    assert shop.review()["unconfirmed"] == []


@on_screen
async def test_reject_snooze_and_reopen(shop):
    printer, ledger = shop.propose(PRINTER, times=30), shop.propose(LEDGER)
    async with Terminal() as terminal:
        await terminal.press("r", *"quiet", "enter")
        await terminal.shows(f"{printer} rejected (quiet)", "Queue · 1")
        await terminal.press("s", "down", "enter")
        await terminal.shows(f"{ledger} snoozed until 2", "Queue · 0")
        await terminal.press("d")
        await terminal.shows("Decided · 2")
        await terminal.press("j", "o")
        await terminal.shows(f"{printer} reopened")
    assert shop.waiting() == [printer]


@on_screen
async def test_filter_split_and_merge(shop):
    shop.log(PRINTER, times=30)
    shop.log_refusals(NAMES[:6])
    async with Terminal() as terminal:
        await terminal.press("/", *"badge r", "enter")
        await terminal.shows("Queue · 1")
        await terminal.press("x", "space", "down", "space", "enter")
        await terminal.shows("split off", "Queue · 2")
        assert sorted(each["occurrences"] for each in shop.review()["proposals"]) == [2, 4, 30]
        await terminal.press("m", "enter")
        await terminal.shows("merged into", "Queue · 1")
        await terminal.press("escape")
        await terminal.shows("Queue · 2")
    assert sorted(each["occurrences"] for each in shop.review()["proposals"]) == [6, 30]


@on_screen
async def test_acknowledge_amend_and_attach(shop):
    shop.regress()
    near_miss, ledger = shop.propose(PRINTER_REWORDED, times=30), shop.propose(LEDGER)
    async with Terminal() as terminal:
        await terminal.shows("Regression: back", "amends slsm-001")
        await terminal.press("a")
        await terminal.shows("slsm-001 acknowledged", "A near miss of slsm-001")
        await terminal.press("a")
        await terminal.shows(f"{near_miss} attached to slsm-001")
        await terminal.press("t", "enter")
        await terminal.shows(f"{ledger} attached to slsm-001", "Queue · 0")
    assert len(shop.patterns()) == 1


@on_screen
async def test_log_text_stays_text_in_every_view(shop):
    shop.review("merge", shop.propose(HOSTILE, times=30), shop.propose("gizmo [red]hot[/] [/] is not answering"))
    shop.log("gizmo [red]hot[/] [/b] ledger lost in transit")
    async with Terminal() as terminal:
        for keys, sign in (
            ([], "Template"),
            (["x"], "Split off"),
            (["escape", "m"], "Merge p-"),
            (["escape", "a"], "Matches every sample"),
            (["enter"], "accepted as"),
            (["t"], "Attach p-"),
            (["escape", "r", *"[/]", "enter"], "rejected ([/])"),
            (["d"], "Decided · 3"),
        ):
            await terminal.press(*keys)
            await terminal.shows(sign, *["[red]hot[/]"] * (sign != "rejected ([/])"))
            assert not {"\x07", "\x9b", "\u202e"} & set(terminal.text)


@on_screen
async def test_a_playbook_saved_half_written_does_not_end_the_screen(shop, home):
    shop.log(PRINTER)
    async with Terminal() as terminal:
        home.playbook.write_text("patterns: [unclosed\n")
        await terminal.refresh()
        await terminal.shows("line 2")
        home.playbook.write_text("patterns: []\n")
        await terminal.refresh()
        await terminal.shows("Template")
        assert "playbook.yaml" not in terminal.text


def test_fixes_keep_their_commands_and_warnings_through_the_form():
    fixes = (Fix("Look"), Fix("Wipe the cache", "cd cache\nrm -r old", destructive=True))
    assert fixes_from_text(fixes_to_text(fixes), fixes) == fixes
    assert fixes_from_text(fixes_to_text(fixes).replace("Wipe", "Clear"), fixes)[1].destructive
    assert fixes_from_text("$ make\n\n", fixes) == (Fix("Run", "make"),)


@on_screen
async def test_ticked_proposals_are_decided_together(shop):
    loud, kept, quiet = shop.propose(PRINTER, times=9), shop.propose(LEDGER, times=4), shop.propose(POSTGRES)
    async with Terminal() as terminal:
        await terminal.press("v", "j", "v")
        await terminal.shows("2 ticked")
        await terminal.press("f")
        await terminal.shows(f"{loud} resolved, and 1 more", "Queue · 1")
        assert shop.waiting() == [kept]
        await terminal.press("u")
        await terminal.shows("Queue · 3")
    assert shop.waiting() == [loud, kept, quiet]


@on_screen
async def test_the_list_folds_sorts_and_filters_by_age(shop):
    shop.propose(PRINTER, times=4, days_ago=3)
    shop.outage(30, db=SERVER, nginx=PROXY)
    async with Terminal() as terminal:
        await terminal.shows("Queue · 2", "+1 Too many", " db ")
        await terminal.press("m")
        await terminal.shows("together Upstream")
        assert terminal.text.index("together Upstream") < terminal.text.rindex("Label printer")
        await terminal.press("escape", "z")
        await terminal.shows("Queue · 3", "↳ Upstream")
        await terminal.press("z", "w", "S")
        await terminal.shows("Queue · 1", "last hour · by recent")


@on_screen
async def test_what_is_typed_does_not_run_into_a_suggestion(shop):
    shop.propose(POSTGRES)
    suggested = shop.review("show", "p-1")["suggestion"]["root_causes"]
    async with Terminal() as terminal:
        await terminal.press("a", "tab", "tab", "tab", *"Ours", "tab", "tab", "tab", *"shop", "ctrl+s")
        await terminal.shows("accepted as slsm-001")
    [pattern] = shop.patterns()
    assert suggested
    assert (pattern["root_causes"], pattern["services"]) == ([*suggested, "Ours"], ["shop"])


@on_screen
async def test_it_asks_before_it_accepts_several_and_names_those_with_no_fix(shop):
    unfixed, fixed = shop.propose(PRINTER), shop.propose(POSTGRES)
    async with Terminal() as terminal:
        await terminal.shows("Queue · 2", "! high", "tray is empty")
        await terminal.press("V", "a")
        await terminal.shows("Accept 2 proposals?", f"1 with no fix: {unfixed}")
        await terminal.press("escape")
        assert shop.patterns() == []
        await terminal.press("a")
        await terminal.shows("Accept the other 1")
        await terminal.press("enter")
        await terminal.shows(f"{fixed} accepted")
    assert shop.waiting() == [unfixed]
