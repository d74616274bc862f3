"""What only the static site does. All the other tests of the page are run against it too."""

import shutil

import pytest
from playwright.sync_api import expect

from rulewright.site.runtime import CDN
from web.hosting import FOLDER, hosting, write_site
from web.packages import npm_package
from web.serving import BOOKS, HOUSE_RULE, PATIENCE
from web.using import assert_accessible, click, row

pytestmark = pytest.mark.site_only

ASK = """async ([job, parameters]) => {
    const { call } = await import(new URL("parts/server.js", document.querySelector("script").src));
    return call(job, parameters).catch((error) => [error.message, ...error.findings.map(({message}) => message)].join(""));
}"""


def ask(page, job, **arguments):
    return page.evaluate(ASK, [job, arguments])


def test_it_shows_at_once_and_takes_the_pinned_pyodide_from_the_cdn(browser, way, tmp_path):
    write_site(tmp_path, BOOKS, "-b", "game.yaml")
    package, held, elsewhere = npm_package("pyodide"), [], []

    def answer(route):
        """In the CDN's place, so that nothing leaves this machine."""
        if not route.request.url.startswith(CDN):
            elsewhere.append(route.request.url)
            return route.abort()
        path = package / route.request.url.removeprefix(CDN)
        kind = "text/javascript" if path.suffix == ".mjs" else "application/octet-stream"
        if path.suffix == ".wasm" and not held:
            return held.append(route)
        return route.fulfill(path=path, content_type=kind, headers={"access-control-allow-origin": "*"})

    with hosting(tmp_path) as host, browser.new_context() as context:
        context.set_default_timeout(PATIENCE * 1000)
        context.route(lambda url: not url.startswith((host.address, "blob:")), answer)
        page = context.new_page()
        page.goto(f"{host.address}/{FOLDER}/index.html")
        page.wait_for_function("() => document.querySelector('progress')?.value > 0.3")
        assert page.get_by_role("progressbar").evaluate("(bar) => bar.value") < 0.5
        expect(page.get_by_text("Your files are kept in it")).to_be_visible()
        assert_accessible(page)

        held[0].abort()
        expect(page.get_by_role("alert")).to_contain_text("nothing blocks cdn.jsdelivr.net")
        click(page, "Try again")
        expect(row(page, "yes")).to_contain_text("58.3%")  # 21 in 36
    assert not elsewhere


def test_a_visitor_gets_the_sites_new_books_but_keeps_their_own_changes(browser, way, tmp_path):
    books = shutil.copytree(BOOKS, tmp_path / "books")

    def publish(**targets):
        for name, target in targets.items():
            change = f"change: {{constants: {{usual_target: {target}}}}}\n"
            (books / f"{name}.yaml").write_text(HOUSE_RULE.replace("mine", name) + change)
        stack = [word for name in targets for word in ("-b", f"{name}.yaml")]
        write_site(tmp_path, books, *stack, "--pyodide", npm_package("pyodide"))

    def own_files():
        names = [one["file"] for one in ask(page, "listing")["files"] if one["file"] != "game.yaml"]
        return {name: ask(page, "read", file=name)["text"].split()[-1] for name in names}

    with hosting(tmp_path) as host, browser.new_context() as context:
        context.set_default_timeout(PATIENCE * 1000)
        publish(edited=2, left=3, withdrawn=4)
        page = context.new_page()
        page.goto(f"{host.address}/{FOLDER}/")
        read = ask(page, "read", file="edited.yaml")
        ask(page, "save", file="edited.yaml", text=read["text"] + "# mine", version=read["version"])

        publish(edited=11, left=12)
        page.goto(f"{host.address}/{FOLDER}/")
        expect(page.get_by_role("alert").filter(has_text="a new version of edited.yaml")).to_be_visible()
        assert own_files() == {"edited.yaml": "mine", "left.yaml": "12}}"}
        expect(row(page, "yes")).to_contain_text("2.8%")  # 1 in 36
        click(page, "Keep mine")
        expect(page.get_by_text("a new version")).to_have_count(0)

        ask(page, "delete", file="left.yaml")
        page.get_by_role("link", name="House rules").click()
        for name in ("edited.yaml", "left.yaml"):
            offer = page.locator(".row", has_text=f"the site's version of {name}")
            offer.get_by_role("button").click()
            expect(offer).to_have_count(0)
        assert own_files() == {"edited.yaml": "11}}", "left.yaml": "12}}"}
        [mine] = [one["id"] for one in ask(page, "deleted") if one["why"] == "replaced"]
        assert ask(page, "read", file=ask(page, "restore", id=mine)["file"])["text"].endswith("# mine")


def test_tabs_that_save_at_once_do_not_overwrite_each_other(page, files):
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto("/roll?book=game.yaml")
    for tab in (page, other):
        expect(row(tab, "yes")).to_be_visible()
    for number in range(10):
        for tab, mark in ((page, "one"), (other, "two")):
            saving = {"file": f"race-{number}.yaml", "text": f"{HOUSE_RULE}# {mark}", "version": None}
            tab.evaluate(f"(request) => {{ window.saved = ({ASK})(request); }}", ["save", saving])
        answers = {mark: tab.evaluate("saved") for tab, mark in ((page, "one"), (other, "two"))}
        [winner] = [mark for mark, answer in answers.items() if "exists already" not in answer]
        assert files.read(f"race-{number}.yaml").endswith(winner)


def test_long_work_holds_nothing_up_and_a_crash_loses_nothing(page, files):
    page.goto("/simulate?book=game.yaml&side=red=guard&side=blue=9*ogre")
    page.get_by_label("Fights", exact=True).fill("900000000")
    click(page, "Simulate")
    expect(row(page, "won by blue")).to_be_visible()
    assert "version" in ask(page, "save", file="meanwhile.yaml", text=HOUSE_RULE, version=None)
    click(page, "Stop")

    # Chromium's stack gives out before the limit on such chains is reached. Firefox's does not.
    steps = ", ".join(f"s{at + 1}: s{at} + 1" for at in range(390))
    files.write(
        "deep.yaml", f"format: 1\nid: deep\nrules: {{r: {{steps: {{s0: 1d2, {steps}}}, result: s390}}}}\n"
    )
    for _ in range(2):
        said = ask(page, "odds", books=["deep.yaml"], what="r", inputs={}, constants={})
        assert "more than this browser allows" in said or "the 'chain' limit" in said
    assert ask(page, "read", file="meanwhile.yaml")["text"] == HOUSE_RULE


def test_where_the_browser_keeps_nothing_it_works_and_says_so(context):
    context.add_init_script(
        "Object.defineProperty(window, 'indexedDB', { get() { throw new Error('denied'); } })"
    )
    page = context.new_page()
    page.goto("/roll")
    expect(row(page, "yes")).to_contain_text("58.3%")
    expect(page.get_by_role("alert").filter(has_text="will be gone when you leave")).to_be_visible()


def test_a_save_that_there_is_no_room_for_is_refused_whole(page, files):
    page.goto("/roll")
    before = ask(page, "read", file="game.yaml")
    page.evaluate("""() => {
        const put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = function (...given) {
            if (this.name === "contents") throw new DOMException("full", "QuotaExceededError");
            return put.apply(this, given);
        };
    }""")
    assert "no room" in ask(page, "save", file="game.yaml", text=HOUSE_RULE, version=before["version"])
    assert ask(page, "read", file="game.yaml") == before
    assert files.read("game.yaml") == before["text"]
