"""What the browser tests do to a page."""

from web.packages import npm_package

SIDES = "book=game.yaml&side=red=guard&side=blue=ogre"


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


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
