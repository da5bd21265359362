from django.urls import include, path

from challenges.tournaments import api, entrants_api, standings_api

_OF_ONE = [
    path("", api.TournamentView.as_view()),
    path("rounds/", api.RoundsView.as_view()),
    path("rounds/<int:number>/", api.RoundView.as_view()),
    path("rounds/<int:number>/results/<str:player>/", entrants_api.RoundResultView.as_view()),
    path("entrants/", entrants_api.EntrantsView.as_view()),
    path("entrants/<str:player>/", entrants_api.EntrantView.as_view()),
    path("rulings/", entrants_api.RulingsView.as_view()),
    path("standings/", standings_api.StandingsView.as_view()),
    path("standings.csv/", standings_api.CsvStandingsView.as_view()),
    path("calendar.ics/", standings_api.CalendarView.as_view()),
]

urlpatterns = [
    path("tournaments/", api.TournamentsView.as_view()),
    path("tournaments/<str:id>/", include(_OF_ONE)),
    path("me/tournaments/", api.MyTournamentsView.as_view()),
]
