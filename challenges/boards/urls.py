from django.urls import path

from challenges.boards import api

urlpatterns = [
    path("deals/<str:variant>/<str:seed>/leaderboard/", api.DealBoardView.as_view()),
    path("months/<str:variant>/<str:month>/leaderboard/", api.MonthlyTableView.as_view()),
]
