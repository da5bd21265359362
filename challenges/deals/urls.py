from django.urls import path

from challenges.deals import api

urlpatterns = [
    path("variants/", api.VariantsView.as_view()),
    path("variants/<str:variant>/winnable/", api.WinnableView.as_view()),
    path("deals/<str:variant>/<str:seed>/", api.DealView.as_view()),
    path("deals/<str:variant>/<str:seed>/check/", api.CheckView.as_view()),
]
