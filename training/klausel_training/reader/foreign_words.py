"""Frequent words of the languages that most resemble ours, none of them a German or English word."""

FOREIGN_WORDS = {
    "Dutch": "de het een van en zijn wordt worden voor niet op te dat aan bij deze uit ook naar wij uw zal heeft",
    "French": "le la les et est sont une aux dans pour sur qui que ou ses nous vous ne pas avec cette être",
    "Italian": "il di che della delle dei del sono una alla nel dal gli può essere",
    "Spanish and Portuguese": "el los las por para su sus se como ser está não uma os dos ao pelo seu em",
    "Scandinavian": "och att är av för som på inte har kan ett og af ikke til vi det med eller skal",
    "Polish and Czech": "się na jest lub przez oraz od że dla nebo jsou při ze",
}
