from pathlib import Path

from landonfire import load_scenario
from landonfire.atlas.projection import chart


def test_a_war_is_made_around_a_place_and_its_package_stands_alone(run):
    ran = run("new-scenario andes --around cordoba --period rifle")
    assert "The place is Córdoba, Cordoba, Argentina." in ran.out
    assert "Spain" in ran.out
    run("pack andes.toml")
    Path("andes-coast.geojson").unlink()
    war = load_scenario("andes.lof")
    assert (war.title, war.period, war.board.capital) == ("Andes", "rifle", "cordoba")
    assert chart(war.board).has_coast


def test_a_slip_gets_the_likely_ones_and_writes_nothing(run):
    assert "Kyoto, Japan" in " ".join(run("new-scenario a --around Kyotto").err.split())
    assert "did you mean 'sword'" in run("new-scenario a --around Kyoto --period swords").err
    assert "not both" in run("new-scenario a --around Kyoto --towns t.csv").err
    assert not list(Path().iterdir())


def test_a_wrong_id_in_a_setting_gets_the_right_ones(run):
    said = " ".join(run("simulate 1796 --set generals.wellington.regiments=3").err.split())
    assert "the ids are " + ", ".join(load_scenario("1796").generals) in said
