from bot.doctor import examine
from tests.support.rigs.telegram import PEOPLE
from tests.support.telegram_fake.world import BOT, BOT_NAME

OLIVE, SAM, CASEY = PEOPLE["observer"], PEOPLE["stranger"], PEOPLE["commissioner"]


async def doctor(bench):
    """The texts of Telegram's findings, by level."""
    running, found = getattr(bench, "platform", None), {"ok": "", "warning": "", "fault": ""}
    for finding in await examine(
        bench.config, bench.config.leagues["pond"], bench.clock.now(), bench.connect
    ):
        found[finding.level] += f"{finding.text}\n"
    bench.platform = running
    return found


async def test_doctor_says_what_is_missing_and_only_reads(bench):
    bench.fake.api.webhook = "https://example.org/hook"
    found = await doctor(bench)
    assert f"https://t.me/{BOT_NAME}?startgroup" in found["ok"]
    assert "does without: /bind pond league, /bind pond abacus" in found["ok"]
    assert "/bind pond queue, /bind pond otters, /bind pond herons\n" in found["fault"]
    assert "webhook" in found["fault"]
    assert "cannot reach commissioner 1 in private" in found["warning"]
    methods = {method for method, _ in bench.fake.requests}
    assert all(method.startswith("get") and method != "getupdates" for method in methods)


async def test_doctor_finds_nothing_wrong_with_a_sound_league(bench):
    bench.bind_beforehand("queue", "otters", "herons")
    bench.fake.private(CASEY)
    found = await doctor(bench)
    assert found["warning"] + found["fault"] == ""
    assert "In the channel of Otters: It is a private supergroup" in found["ok"]


async def test_doctor_names_each_thing_amiss_in_a_group(bench):
    chats = bench.bind_beforehand("queue", "league", "otters", "herons", "abacus")
    chats["queue"].members |= {PEOPLE["otters"]: "member", SAM: "member"}
    chats["queue"].anonymous.add(CASEY)
    chats["league"].members |= {PEOPLE["otters"]: "member", BOT: "member"}
    chats["otters"].members |= {PEOPLE["herons"]: "restricted", OLIVE: "administrator", SAM: "member"}
    chats["herons"].username, chats["herons"].all_can_write = "herons", False
    chats["herons"].members[SAM] = "member"
    chats["abacus"].members[BOT] = "kicked"
    found = await doctor(bench)

    def about(level):
        return [line.partition(". ")[0] for line in found[level].splitlines() if line.startswith("In ")]

    assert about("fault") == [
        "In the queue: Operator of otters (7000000010) plays for Otters and can read it",
        "In the queue: It can be read by 1 member whom the config does not name",
        "In the league channel: The bot is not an admin of “league”, so it misses messages and reactions",
        "In the channel of Otters: Operator of herons (7000000011) plays for Herons and can read it",
        "In the channel of Herons: “herons” is public, so anyone can read it",
        "In the channel of Abacus: The bot cannot reach its group",
    ]
    assert about("warning") == [
        "In the queue: Casey (1) is anonymous, so their words cannot count",
        "In the channel of Otters: Observers should only read, "
        "but Olive (2) and 1 member whom the config does not name can write",
        "In the channel of Herons: Operator of herons (7000000011) plays for the team but cannot write",
    ]


async def test_an_observer_who_joins_is_made_read_only(pond):
    otters = pond.chats["otters"]
    pond.fake.join(otters, OLIVE)
    pond.fake.join(otters, PEOPLE["otters"])
    await pond.settle()
    await pond.restart()
    assert (otters.members[OLIVE], otters.members[PEOPLE["otters"]]) == ("restricted", "member")
    assert pond.state.alerts == {}

    otters.members[OLIVE] = "member"
    assert "but Olive (2) can write" in (await doctor(pond))["warning"]


async def test_a_rival_who_joins_is_reported_at_once(pond):
    pond.fake.join(pond.chats["otters"], PEOPLE["herons"])
    await pond.settle()
    assert "plays for Herons and can read it" in pond.told("queue")

    pond.fake.set_status(pond.chats["otters"], PEOPLE["herons"], "left")
    await pond.settle()
    assert pond.state.alerts == {}


async def test_with_delayed_observers_only_the_mirror_is_theirs_and_is_checked_before_the_packet(bench):
    bench.configure(observers="delayed")
    chats = bench.bind_beforehand("queue", "otters", "herons")
    await bench.up()
    mirror = bench.group("mirror:otters")
    assert "the mirror of Otters" in await bench.type(mirror, "commissioner", "/bind mirror otters")
    bench.fake.join(mirror, OLIVE)
    await bench.settle()
    chats["otters"].members |= {OLIVE: "restricted", SAM: "restricted"}
    mirror.members[PEOPLE["herons"]] = "member"
    bench.fake.fail("getchat", chat=chats["herons"])
    await bench.until("10-06 09:00")

    alerts = "\n".join(bench.state.alerts.values())
    assert "Otters: It can be read by Olive (2) and 1 member whom the config does not name" in alerts
    assert "In the mirror of Otters: Operator of herons" in alerts
    assert "Missing: /bind mirror herons, /bind mirror abacus" in alerts
    assert "In the channel of Herons: Telegram did not say" in alerts
    assert "Week 5" in bench.told(mirror)
