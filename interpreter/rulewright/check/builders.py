"""What lowers each kind of rule. They call one another only through `Checker.rule`."""

from rulewright.check.rules import lower_constant, lower_rule
from rulewright.check.sheets import lower_derived, lower_roster_entry, lower_sheet
from rulewright.check.state import Builders
from rulewright.check.tables import lower_table

BUILDERS: Builders = {
    "rule": lower_rule,
    "constant": lower_constant,
    "table": lower_table,
    "sheet": lower_sheet,
    "derived": lower_derived,
    "roster": lower_roster_entry,
}
