"""Dask, against clusters that these tests start on the loopback address."""

import json
import socket
import sys
import threading
from contextlib import contextmanager, suppress

import pytest
from click.testing import CliRunner

import rulewright
from rulewright.cli import terminal
from rulewright.cli.main import main
from simulate import trails

trail = trails.trail
distributed = pytest.importorskip("distributed")

COVEN = "simulate -b coven.yaml --side red=2*witch --side blue=witch --runs 40 --seed 3 --format json"


@contextmanager
def local_cluster(workers, folder):
    started = distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        local_directory=str(folder),
    )
    try:
        yield started
    finally:
        # Once its scheduler has gone, Dask may wait for ever for a worker to close.
        with suppress(TimeoutError):
            started.close(timeout=30)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with local_cluster(2, tmp_path_factory.mktemp("dask")) as started:
        yield started


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "2s")


def run(*more, status=0):
    result = CliRunner().invoke(main, [*COVEN.split(), *more], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stderr if status else json.loads(result.stdout)


def test_the_command_gives_what_it_gives_here(cluster):
    before = cluster.scheduler.n_tasks
    assert run("--vary", "blue=1..2", "--scheduler", cluster.scheduler_address) == run("--vary", "blue=1..2")
    assert cluster.scheduler.n_tasks > before + 2


def test_a_saved_fight_and_a_day(cluster, trail):
    party = rulewright.Party.load("hunters.yaml")
    fight = rulewright.Encounter.load("ford.yaml").with_party(party).start(seed=1, real_dice=True)
    fight.answer("strike target=Wolf_1")
    fight.save("ford.fight")
    for line in ("ford.fight --vary Wolf=1..2", "ford.fight den.yaml --between nap"):
        words = ["simulate", *line.split(), "--runs", "40", "--seed", "3", "--format", "json"]
        here, there = (
            CliRunner().invoke(main, words + more)
            for more in ([], ["--scheduler", cluster.scheduler_address])
        )
        assert json.loads(there.stdout) == json.loads(here.stdout)


def test_its_executor_serves_the_python_api(cluster, duel):
    with distributed.Client(cluster, set_as_default=False) as client:
        there = duel.simulate(200, seed=1, executor=client.get_executor())
    assert there.to_json() == duel.simulate(200, seed=1).to_json()


def test_a_fault_in_a_run_comes_back_with_its_place(cluster):
    faulty = ("--of", "1 / witch_1.health")
    told = run(*faulty, "--scheduler", cluster.scheduler_address, status=2)
    assert told == run(*faulty, status=2)
    assert "<of>:1:" in told


def test_a_cluster_without_workers(folder, impatient):
    with local_cluster(0, folder) as empty:
        assert "has no workers" in run("--scheduler", empty.scheduler_address, status=2)


def test_an_address_where_nothing_listens(impatient):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{held.getsockname()[1]}"
        assert f"no Dask scheduler answers at '{address}'" in run("--scheduler", address, status=2)


def test_an_empty_address_starts_no_cluster(monkeypatch):
    monkeypatch.setattr(distributed, "Client", lambda *_, **__: pytest.fail("a client was made"))
    assert "--scheduler is empty" in run("--scheduler", "", status=2)


def test_without_the_extra(cluster, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert " -m pip install 'distributed>=" in run("--scheduler", cluster.scheduler_address, status=2)


def lose_the_worker(cluster):
    cluster.scale(0)


def lose_the_scheduler(cluster):
    cluster.sync(cluster.scheduler.close)


LOSSES = [(lose_the_worker, "lost its last worker"), (lose_the_scheduler, "scheduler of the cluster")]


@pytest.mark.parametrize(("lose", "reason"), LOSSES)
def test_the_command_ends_with_the_reason_and_the_runs_so_far(folder, impatient, monkeypatch, lose, reason):
    with local_cluster(1, folder) as doomed:
        losing = threading.Thread(target=lose, args=[doomed])

        def fights(self, done, *_):
            if done and losing.ident is None:
                losing.start()

        monkeypatch.setattr(terminal.Status, "fights", fights)
        words = [*COVEN.split(), "--runs", "9999999", "--scheduler", doomed.scheduler_address]
        result = CliRunner().invoke(main, words, catch_exceptions=False)
        losing.join()
    so_far = json.loads(result.stdout)
    assert (result.exit_code, reason in result.stderr, reason in so_far["failure"]) == (2, True, True), (
        result.stderr
    )
    assert so_far["wins"] == run("--runs", str(so_far["runs"]))["wins"]


def test_a_program_is_given_the_runs_so_far(folder, impatient, duel):
    with (
        local_cluster(1, folder) as doomed,
        distributed.Client(doomed, set_as_default=False) as client,
        pytest.raises(rulewright.SimulationError, match="lost its last worker") as raised,
    ):
        executor = client.get_executor()
        duel.simulate(9_999_999, seed=1, executor=executor, progress=lambda _: lose_the_worker(doomed))
    so_far = raised.value.so_far
    assert so_far.wins == duel.simulate(so_far.runs, seed=1).wins
