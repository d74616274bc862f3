"""What the browser tests do to a page."""

from contextlib import contextmanager

from web import firefox
from web.packages import npm_package

SIDES = "book=game.yaml&side=red=guard&side=blue=ogre"
SURE = """\
format: 1
id: sure
extends: [game.yaml]
change:
  maneuvers:
    strike: {steps: {blow: 2}, policy: if target.out then 0 else 100 - target.health}
"""
"""Every blow takes 2, at the weakest who stands. The first side strikes first."""

HOLD_BACK = """(job) => {
  const plain = fetch;
  [window.answered, window.cut] = [Promise.withResolvers(), Promise.withResolvers()];
  window.fetch = async (address, options) => {
    if (address !== `/api/${job}`) return plain(address, options);
    window.fetch = plain;
    answered.resolve(await (await plain(address, options)).text());
    return cut.promise;
  };
}"""


def add_foes(page, *entries):
    """To the second side of an encounter."""
    for entry in entries:
        page.get_by_role("combobox", name="Add to side 2").fill(entry)
        page.keyboard.press("Enter")


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def downloaded(page, start):
    """The name and the bytes of the file that `start` has the page hand over."""
    if firefox.PROGRAM:
        return firefox.downloaded(page, start)
    with page.expect_download() as fetched:
        start()
    return fetched.value.suggested_filename, fetched.value.path().read_bytes()


@contextmanager
def losing_the_answer(page, job, start):
    """The server does the job that `start` asks for. Once the block is over, the page finds its line cut."""
    page.evaluate(HOLD_BACK, job)
    start()
    page.evaluate("answered.promise")
    yield
    page.evaluate("cut.reject(new TypeError('cut'))")


def row(page, heading):
    """Of a chart of bars."""
    return page.locator(".bars tr", has=page.get_by_role("rowheader", name=heading, exact=True))


def assert_accessible(page):
    """By all of axe-core's default rules, in the light theme and the dark."""
    if not page.evaluate("'axe' in window"):
        page.evaluate((npm_package("axe-core") / "axe.min.js").read_text(encoding="utf-8"))
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        violations = page.evaluate("axe.run({resultTypes: ['violations']}).then((all) => all.violations)")
        found = [
            f"{theme}: {broken['id']}: {node['html'][:200]}: {node.get('failureSummary')}"
            for broken in violations
            for node in broken["nodes"]
        ]
        assert not found, "\n".join(found)
