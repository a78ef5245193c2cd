from tests.mechanics.rules import world as world
