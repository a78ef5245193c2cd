from tests.render.studio import studio  # noqa: F401 (a fixture)
