from django.urls import path

from challenges.sharing import api, playing_api

urlpatterns = [
    path("challenges/", api.ChallengesView.as_view()),
    path("challenges/<str:id>/", api.ChallengeView.as_view()),
    path("challenges/<str:id>/rematch/", api.RematchView.as_view()),
    path("challenges/<str:id>/attempts/", playing_api.ChallengeAttemptsView.as_view()),
    path("challenges/<str:id>/leaderboard/", playing_api.ChallengeBoardView.as_view()),
    path("me/challenges/", api.MyChallengesView.as_view()),
]
