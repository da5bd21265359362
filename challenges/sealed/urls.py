from django.urls import path

from challenges.sealed import api

urlpatterns = [
    path("attempts/<str:id>/moves/", api.MovesView.as_view()),
    path("attempts/<str:id>/resign/", api.ResignView.as_view()),
]
