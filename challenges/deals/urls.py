from django.urls import path

from challenges.deals import api, imports

urlpatterns = [
    path("variants/", api.VariantsView.as_view()),
    path("variants/<str:variant>/winnable/", api.WinnableView.as_view()),
    path("variants/<str:variant>/deal/", imports.ImportView.as_view()),
    path("deals/<str:variant>/<str:seed>/", api.DealView.as_view()),
    path("deals/<str:variant>/<str:seed>/check/", api.CheckView.as_view()),
    path("deals/<str:variant>/<str:seed>/verdict/", imports.VerdictView.as_view()),
    path("deals/<str:variant>/<str:seed>/export/", imports.ExportView.as_view()),
]
