from game.ui.menus.network_choices import NetworkChoices

FORMAT_1 = '{"format": 1, "name": "Ann", "port": 9}'


def test_the_menus_choices_are_written_with_their_format_and_read_back(tmp_path):
    NetworkChoices.remember(tmp_path, name="Ann", port=9)

    assert (tmp_path / "network.json").read_text() == FORMAT_1
    assert NetworkChoices.read(tmp_path) == NetworkChoices(name="Ann", port=9)
