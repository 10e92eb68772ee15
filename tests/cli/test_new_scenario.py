from pathlib import Path

from landonfire import load_scenario


def test_spreadsheets_become_a_scenario(run, write):
    write("towns.csv", "name;lat;lon;people\nAsh;1,5;1;9\nElm;2;2;9\n")
    ran = run("new-scenario the-west --towns towns.csv")
    assert (ran.status, ran.err) == (0, "")
    assert "The capital is Ash, the first town" in ran.out
    assert "Not used from towns.csv: 'people'" in ran.out
    assert load_scenario("the-west.toml").title == "The West"


def test_nothing_is_written_on_a_fault(run, write):
    write("towns.csv", "name,lat,lon\nAsh,1,1\nElm,north,2\n")
    ran = run("new-scenario west --towns towns.csv")
    assert ran.status == 2
    assert "towns.csv: row 3, column lat: 'north'" in ran.err
    assert "needs --towns" in run("new-scenario west --roads towns.csv").err
    assert [path.name for path in Path().iterdir()] == ["towns.csv"]
