"""What the server refuses, what it does to files, and how it stops work."""

import json
import socket
import sys
from contextlib import suppress

import psutil
import pytest
from click.testing import CliRunner

import rulewright
from rulewright.cli.main import main
from rulewright.simulate.workers import cores
from rulewright.workbench.encounters.plans import plan_in
from web.serving import HOUSE_RULE, Refused, serving, wait_until
from workbench.night_bench import group, plan, side, subject

CHECK = {"books": ["game.yaml"], "what": "check", "constants": {}}
DUEL = plan(
    ["game.yaml"], side("red", group("guard", from_="guard")), side("blue", group("ogre", from_="ogre"))
)


@pytest.mark.parametrize(
    ("body", "headers", "status"),
    [
        (None, {}, 200),
        (None, {"host": "localhost:8420"}, 200),
        (None, {"sec_fetch_site": "cross-site", "sec_fetch_dest": "document"}, 200),
        (None, {"sec_fetch_site": "cross-site", "sec_fetch_dest": "iframe"}, 403),
        (None, {"host": "rebound.example"}, 403),
        (None, {"host": "127.0.0.1.rebound.example"}, 403),
        ("{}", {}, 200),
        ("{}", {"host": "rebound.example", "origin": "http://rebound.example"}, 403),
        ("{}", {"origin": "http://other.example"}, 403),
        ("{}", {"origin": "http://127.0.0.1:1"}, 403),
        ("{}", {"origin": "null"}, 403),
        ("{}", {"content_type": "text/plain"}, 403),
        ("[]", {}, 400),
        ("{", {}, 400),
    ],
)
def test_it_answers_only_its_own_page(served, body, headers, status):
    with served.request("/" if body is None else "/api/listing", body, **headers) as response:
        assert response.status == status
        assert "script-src 'self'" in response.headers["content-security-policy"]


def test_it_listens_on_loopback_alone(served):
    sockets = psutil.Process(served.process.pid).net_connections()
    assert [one.laddr.ip for one in sockets if one.status == psutil.CONN_LISTEN] == ["127.0.0.1"]


def test_only_books_inside_the_folder_are_touched(served):
    outside = served.folder.parent / "outside.yaml"
    outside.write_text("format: 1\nid: outside\nconstants: {secret: 1}\n")
    others = {"notes.txt": "format: 1\n", "tool.yaml": "services: {}\n", ".hidden/book.yaml": HOUSE_RULE}
    paths = [outside, *(served.write(name, text) for name, text in others.items())]
    names = ["../outside.yaml", str(outside), *others]
    if sys.platform != "win32":
        (served.folder / "link.yaml").symlink_to(outside)
        names.append("link.yaml")
    before = [path.read_bytes() for path in paths]
    for name in names:
        for job, arguments in {
            "read": {"file": name},
            "save": {"file": name, "text": HOUSE_RULE, "version": None},
            "lint": {"file": name, "text": HOUSE_RULE},
            "outline": {"books": [name]},
            "encounter": {"encounter": name},
            "members": {"party": name},
            "fight": {"file": name},
        }.items():
            with pytest.raises(Refused, match=r"outside|inside the folder|neither|exists already"):
                served.ask(job, **arguments)
    assert [path.read_bytes() for path in paths] == before
    assert not {one["file"] for one in served.ask("listing")["files"]} & set(names)
    linted = served.ask("lint", file="game.yaml", text="format: 1\nid: a\nextends: [../outside.yaml]\n")
    assert "outside the folder" in linted["findings"][0]["message"]


def test_a_save_is_exact_and_never_overwrites_anothers_edit(served):
    path = served.write("exact.yaml", "\ufeffformat: 1\r\nid: exact\r\n")
    first = served.ask("read", file="exact.yaml")
    assert first["text"] == "format: 1\nid: exact\n"
    saved = served.ask("save", file="exact.yaml", text="# né  \n\tnot: [even yaml", version=first["version"])
    assert path.read_bytes() == "\ufeff# né  \r\n\tnot: [even yaml".encode()
    served.write("exact.yaml", HOUSE_RULE)
    with pytest.raises(Refused, match="changed elsewhere"):
        served.ask("save", file="exact.yaml", text="format: 1", version=saved["version"])
    assert path.read_text() == HOUSE_RULE


@pytest.mark.parametrize(
    ("arguments", "field"),
    [
        ({"inputs": {"bonus": "1 +"}}, "in.bonus"),
        ({"inputs": {"bonus": "6"}}, "in.bonus"),
        ({"constants": {"usual_target": "miss"}}, "set.usual_target"),
        ({"of": "totl"}, "of"),
        ({"given": "total"}, "given"),
        ({"vary": "bonus", "over": "1.."}, "over"),
        ({"what": "2d", "inputs": {}}, "formula"),
    ],
)
def test_an_error_names_its_field(served, arguments, field):
    with pytest.raises(Refused) as refused:
        served.ask("odds", **{**CHECK, "inputs": {"bonus": "0"}, **arguments})
    assert field in refused.value.fields


@pytest.mark.parametrize(
    ("what", "labels", "chances"),
    [
        ("item([1, 2, 4, 4], d4)", "1234", [0.25, 0.25, 0, 0.5]),
        ("3 * d2", "36", [0.5, 0.5]),
        ("if d4 == 1 then 'a' else 'b'", "ba", [0.75, 0.25]),
    ],
)
def test_a_chart_has_numbers_in_an_even_run_and_text_by_its_chance(served, what, labels, chances):
    (field,) = served.ask("odds", what=what, inputs={}, constants={})["fields"]
    assert (field["labels"]["exactly"], field["chances"]["exactly"]) == (list(labels), [[chances]])


@pytest.mark.parametrize(("face", "told"), [("1", "blank"), ("2", "sun 2")])
def test_a_throw_of_symbols_is_told_by_those_that_came_up(served, face, told):
    rule = "{steps: {thrown: roll(1omen)}, result: thrown.sun}"
    dice = "{omen: {faces: [[], [sun, sun], [storm]]}}"
    served.write("omens.yaml", f"format: 1\nid: omens\ndice: {dice}\nrules: {{augur: {rule}}}\n")
    rolled = served.ask(
        "roll", books=["omens.yaml"], what="augur", inputs={}, constants={}, real_dice=True, answers=[face]
    )
    assert rolled["trace"][0]["value"] == told


@pytest.mark.parametrize("arguments", [{}, {"books": "game.yaml"}, {"books": [1]}, {"books": [], "bench": 1}])
def test_a_request_of_the_wrong_shape_is_told_so(served, arguments):
    with pytest.raises(Refused, match="does not fit"):
        served.ask("outline", **arguments)


def test_a_fight_is_shared_with_other_programs(served):
    file = served.ask("start-encounter", plan=DUEL, auto=[], real_dice=True)["file"]
    seen = served.ask("fight", file=file)
    assert seen["map"]["things"] == [{"at": [2, 3], "label": "rock", "kind": 0}]
    rulewright.Fight.load(served.folder / file).set("ogre.health", 5)
    with pytest.raises(Refused, match="moved on elsewhere"):
        served.ask("step", file=file, version=seen["version"], move="answer", words=["pass"])
    for answer in ("strike target=ogre", "4"):
        version = served.ask("fight", file=file)["version"]
        served.ask("step", file=file, version=version, move="answer", words=[answer])
    assert rulewright.Fight.load(served.folder / file).value("ogre.health") == 5 - 4


def test_work_that_will_not_stop_is_killed_and_holds_nothing_up(tmp_path):
    endless = "format: 1\nencounter: Endless\nbooks: [play]\nrounds: 1000\nsides: {a: {A: fighter()}, b: {B: fighter()}}\n"
    with serving(tmp_path) as served:
        served.write("endless.yaml", endless)
        job = {"subject": subject(plan_in(endless, "endless.yaml")), "runs": 10_000}
        server = psutil.Process(served.process.pid)
        with served.request("/api/simulate", json.dumps(job)):
            (busy,) = wait_until(server.children)
            assert served.ask("roll", **CHECK, inputs={"bonus": "5"})["result"][0] == ["success", "yes"]
            # Every long call can be cancelled, so only a frozen process fails to stop.
            busy.suspend()
        wait_until(lambda: not busy.is_running())
        (idle,) = server.children()
    wait_until(lambda: not idle.is_running())


@pytest.mark.skipif(cores() < 2, reason="it takes two cores")
@pytest.mark.parametrize("ending", ["stop", "frozen", "kill"])
def test_a_long_simulation_uses_every_core_and_leaves_no_process_or_warning(tmp_path, capfd, ending):
    text = "format: 1\nencounter: Duel\nbooks: [game.yaml]\nsides: {a: {A: guard}, b: {B: ogre}}\n"
    job = {"subject": subject(plan_in(text, "")), "runs": 10**9}

    def is_gone(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() == psutil.STATUS_ZOMBIE
        return True

    with serving(tmp_path) as served:
        server = psutil.Process(served.process.pid)
        with served.request("/api/simulate", json.dumps(job)):
            (worker,) = wait_until(server.children)

            def players():
                return [one for one in worker.children() if "spawn_main" in " ".join(one.cmdline())]

            wait_until(lambda: len(players()) == cores())
            playing, family = players(), [worker, *worker.children()]
            if ending == "frozen":
                worker.suspend()
            elif ending == "kill":
                server.kill()
        wait_until(lambda: all(map(is_gone, playing if ending == "stop" else family)))
    wait_until(lambda: all(map(is_gone, family)))
    assert "leaked" not in capfd.readouterr().err


def serve(*words):
    result = CliRunner().invoke(main, ["serve", *words])
    return result.exit_code, result.stderr


def test_it_says_plainly_why_it_cannot_start(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    status, said = serve("-b", "d2O")
    assert (status, "did you mean 'd20'?" in said) == (2, True)
    status, said = serve("-b", "../other.yaml")
    assert (status, "outside this folder" in said) == (2, True)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, said = serve("--port", str(taken.getsockname()[1]))
    assert (status, "choose another with --port" in said) == (2, True)
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    status, said = serve()
    assert (status, " -m pip install 'starlette>=" in said) == (2, True)
